import {
  angleTo,
  approachPoint,
  canDock,
  createTurn,
  defineBot,
  type Planet,
  type Ship,
  type Turn,
} from "halyard/halite2";
import { describe, expect, it, vi } from "vitest";
import settler from "../../bots/halite2/settler/index.js";
import type { Bot } from "../../src/core/bot.js";
import type { Halite2Message } from "../../src/games/halite2/protocol/message.js";
import { BotRunner } from "../../src/runtime/bot-runner.js";
import { runWithin } from "../../src/runtime/interrupt.js";
import { createChunkReader } from "../../src/runtime/read-messages.js";
import { randomScene, safeMoves } from "./scenes.js";

const planet = { x: 50, y: 50, radius: 6 };

function sampleTurn() {
  const ships = [
    { x: 10, y: 10 },
    { x: 50, y: 58, planetId: 0 },
    { x: 90, y: 90, owner: 1 },
    { x: 42, y: 50, planetId: 0, status: "undocking" as const, progress: 1 },
  ];
  return createTurn({
    ships,
    planets: [
      { ...planet, spots: 3 },
      { x: 150, y: 50, radius: 3 },
      { x: 150, y: 90, radius: 3, owner: 1 },
    ],
  });
}

describe("a turn's state", () => {
  it("sorts ships and planets by owner, and links them", () => {
    const turn = sampleTurn();
    const ids = (bodies: readonly { id: number }[]) => bodies.map((body) => body.id);
    expect([turn.myShips, turn.enemyShips].map(ids)).toEqual([[0, 1, 3], [2]]);
    expect([turn.myPlanets, turn.unownedPlanets, turn.enemyPlanets].map(ids)).toEqual([[0], [1], [2]]);
    expect(turn.planets[0]).toMatchObject({ owner: 0, freeSpots: 1 });
    expect(ids(turn.planets[0].ships)).toEqual([1, 3]);
    expect(turn.ships.map((ship) => ship.canMove)).toEqual([true, false, true, true]);
    expect(turn.shipById(1)?.planet).toBe(turn.planetById(0));
    expect([turn.shipById(9), turn.planetById(9), turn.ships[0].planet]).toEqual([null, null, null]);
  });

  it("is not disturbed by a bot that sorts its lists in place", () => {
    const turn = sampleTurn();
    const [first] = turn.ships;
    (turn.ships as Ship[]).reverse();
    turn.moveTo(first, { x: 30, y: 10 });
    expect(turn.commands()).toBe("t 0 7 0");
  });
});

describe("geometry", () => {
  it.each([
    ["at radius + 4.5", { x: 60.5, y: 50 }, {}, true],
    ["just beyond", { x: 60.50001, y: 50 }, {}, false],
    ["at its own planet", { x: 58, y: 50 }, { owner: 1 }, true],
    ["at player 0's planet", { x: 58, y: 50 }, { owner: 0 }, false],
    ["at a full planet", { x: 58, y: 50 }, { spots: 0 }, false],
  ])("says whether a ship can dock %s", (_, place, changes, expected) => {
    const turn = createTurn({ me: 1, ships: [{ ...place, owner: 1 }], planets: [{ ...planet, ...changes }] });
    expect(canDock(turn.ships[0], turn.planets[0])).toBe(expected);
  });

  it("gives angles from 0 up to 360, and approach points on the near side", () => {
    expect(angleTo(planet, { x: 50, y: 0 })).toBe(270);
    expect(angleTo({ x: 0, y: 0 }, { x: 1, y: -1e-30 })).toBe(0);
    expect(approachPoint({ x: 50, y: 0 }, planet)).toEqual({ x: 50, y: 41 });
    expect(approachPoint(planet, planet, 1)).toEqual({ x: 57, y: 50 });
  });
});

describe("orders", () => {
  it.each([
    [7, -90, "t 0 7 270"],
    [3.5, 359.6, "t 0 4 0"],
    [99, 725, "t 0 7 5"],
    [Number.POSITIVE_INFINITY, -0.2, "t 0 7 0"],
    [-1, 10, ""],
  ])("bring thrust %d at %d degrees into range", (thrust, angle, commands) => {
    const turn = sampleTurn();
    expect(turn.thrust(turn.ships[0], thrust, angle)).toBe(true);
    expect(turn.commands()).toBe(commands);
  });

  it("are one to a ship, the latest", () => {
    const turn = sampleTurn();
    const [free, docked, , leaving] = turn.ships;
    turn.moveTo(free, planet);
    turn.thrust(free, 2, 90);
    turn.undock(docked);
    turn.thrust(leaving, 7, 180);
    turn.dock(leaving, turn.planets[0]);
    expect(turn.commands()).toBe("t 0 2 90 u 1 d 3 0");
    turn.stay(free);
    expect(turn.commands()).toBe("u 1 d 3 0");
    expect(turn.orderOf(free)).toEqual({ kind: "stay" });
  });

  it.each<[string, (turn: Turn) => boolean, string | null]>([
    ["a thrust of NaN", (turn) => turn.thrust(turn.ships[0], Number.NaN, 0), "its thrust is NaN"],
    ["an endless angle", (turn) => turn.thrust(turn.ships[0], 1, 1 / 0), "at Infinity degrees"],
    ["a goal of NaN", (turn) => turn.moveTo(turn.ships[0], { x: 1, y: Number.NaN }), "its goal is 1, NaN"],
    ["an endless goal", (turn) => turn.moveTo(turn.ships[0], { x: 1 / 0, y: 1 }), "its goal is Infinity, 1"],
    ["an enemy's ship", (turn) => turn.thrust(turn.ships[2], 1, 0), "not one of our living ships"],
    ["a dead ship", (turn) => turn.undock({ ...turn.ships[1], id: 77 }), "not one of our living ships"],
    ["a planet as a ship", (turn) => turn.stay(turn.planets[0] as unknown as Ship), "order for planet 0"],
    [
      "a dock at nothing",
      (turn) => turn.dock(turn.ships[0], undefined as unknown as Planet),
      "not a living planet",
    ],
    ["a docked ship's thrust", (turn) => turn.thrust(turn.ships[1], 7, 90), null],
    ["a free ship's undock", (turn) => turn.undock(turn.ships[0]), null],
  ])("drop %s and keep the earlier order", (_, give, warning) => {
    const log = vi.spyOn(console, "log").mockImplementation(() => {});
    const turn = sampleTurn();
    turn.thrust(turn.ships[0], 1, 1);
    expect([give(turn), give(turn)]).toEqual([false, false]);
    expect(turn.commands()).toBe("t 0 1 1");
    expect(log.mock.calls).toEqual(warning === null ? [] : [[expect.stringContaining(warning)]]);
    log.mockRestore();
  });

  it.each(["wasm", "ts"] as const)(
    "stay safe, and %s stays sound, wherever the deadline strikes",
    (backend) => {
      const scene = { ...randomScene(3, 120), backend };
      const goals = scene.ships.map(scene.anywhere);
      const play = (turn: Turn) => {
        for (const ship of turn.ships) turn.moveTo(ship, goals[ship.id]);
        return [
          turn.commands(),
          turn
            .nearestEach(turn.ships, 2, { kind: "ship" })
            .flat()
            .map((ship) => ship.id),
        ];
      };
      const expected = play(createTurn(scene));
      for (let round = 0; round < 40; round++) {
        let turn = createTurn(scene);
        runWithin(1 + (round % 4), () => {
          for (;;) {
            turn = createTurn(scene);
            play(turn);
          }
        });
        safeMoves(turn);
        expect(play(turn)).toEqual(expected);
      }
    },
  );
});

describe("a bot", () => {
  const state =
    " 2 0 2 0 10.0 10.0 255 0.0 0.0 0 0 0 0 1 58.0 50.0 255 0.0 0.0 0 0 0 0 1 0 1 4 50.0 50.0 9 6.0 2 0 9 0 0 0\n";

  function replies(bot: Bot<Halite2Message>, input = `0\n240 160 \n${state}${state}`) {
    const runner = new BotRunner(bot, { backend: "verify" });
    const lines = Array.from(createChunkReader(bot.sdk.protocol)(input), (message) =>
      runner.answer(message),
    ).flat();
    return { lines, error: runner.firstError };
  }

  it("has typed parameters and memory, and its goals are navigated even after a throw", () => {
    const bot = defineBot({
      name: "two\nlines",
      parameters: { x: { value: 13, min: 0, max: 99 } },
      setup: (turn) => ({ scout: turn.myShips[0] }),
      play(turn, memory) {
        turn.moveTo(memory.scout, { x: turn.parameters.x, y: 9 + turn.number });
        throw new Error("oops");
      },
    });
    expect(replies(bot)).toEqual({ lines: ["two lines", "t 0 3 0"], error: expect.stringContaining("oops") });
  });

  it("settles: docks where it can, and otherwise flies to the planet", () => {
    expect(replies(settler).lines).toEqual(["settler", "t 0 7 45 d 1 4"]);
  });

  it("rehearses every kind of order without an error", () => {
    const [setup] = createChunkReader(settler.sdk.protocol)(`1\n240 160 \n${state}`);
    const { lines, error } = replies(
      { ...settler, play: settler.sdk.understudy },
      settler.sdk.rehearsalInput(setup),
    );
    expect(error).toBeNull();
    expect(new Set(lines.slice(1).join(" ").match(/[a-z]/g))).toEqual(new Set("tdu"));
  });
});

import { createHash } from "node:crypto";
import { createTurn, distance } from "halyard/halite2";
import { describe, expect, it } from "vitest";
import { Guesses } from "../../bots/halite2/champion/combat/guesses.js";
import champion from "../../bots/halite2/champion/index.js";
import tactician from "../../bots/halite2/tactician/index.js";
import { game } from "../../src/games/halite2/game.js";
import { runMatch } from "../../src/match/run-match.js";
import { ModuleSeat } from "../../src/match/seats/module-seat.js";
import { resolveParameters } from "../../src/runtime/parameter-values.js";
import { meterSearch } from "../support/clock.js";
import { endOf, isSafe, randomScene } from "./scenes.js";

/** Plays the scenes as the turns of one game, and returns the last. */
function play(...scenes) {
  const turnOf = (scene) => createTurn({ ...scene, parameters: resolveParameters(champion, {}) });
  const memory = champion.setup(turnOf(scenes[0]));
  return scenes
    .map((scene) => {
      const turn = turnOf(scene);
      champion.play(turn, memory);
      return turn;
    })
    .at(-1);
}
const orderOf = (turn, id) => turn.orderOf(turn.shipById(id));
const endingOf = (turn, id) => endOf(turn.moveOf(turn.shipById(id)));
const column = (count, owner, x, y, extra = {}) =>
  Array.from({ length: count }, (_, index) => ({ owner, x, y: y + 2 * index, ...extra }));

describe("jobs", () => {
  const planets = [{ x: 60, y: 80, radius: 6 }];
  // A fleet this large is past its opening.
  const distant = column(6, 1, 230, 140);

  it("sends a planet no more ships than it has spots", () => {
    const turn = play({ ships: [...column(4, 0, 68, 77), ...distant], planets });
    expect([0, 1, 2, 3].filter((id) => orderOf(turn, id).kind === "dock")).toHaveLength(2);
  });

  it("keeps one ship undocked for each enemy that could come", () => {
    const turn = play({ ships: [...column(2, 0, 68, 79), { owner: 1, x: 105, y: 80 }, ...distant], planets });
    expect([0, 1].filter((id) => orderOf(turn, id).kind === "dock")).toHaveLength(1);
  });

  it("posts a guard between a raider and its target, and does not send everyone", () => {
    const ships = [
      ...column(2, 0, 68, 79, { planetId: 0 }),
      ...column(4, 0, 70, 100),
      { owner: 1, x: 88, y: 79 },
    ];
    const target = { owner: 1, x: 70, y: 150, planetId: 1 };
    const turn = play({
      ships: [...ships, target, ...distant],
      planets: [...planets, { x: 62, y: 150, radius: 5 }],
    });
    const goals = [2, 3, 4, 5].map((id) => orderOf(turn, id).goal);
    const posts = goals.filter(({ x, y }) => Math.abs(y - 79) < 0.1 && x > 68 && x < 88);
    expect([1, 2]).toContain(posts.length);
    expect(goals.filter((goal) => distance(goal, target) < 6)).toHaveLength(4 - posts.length);
  });

  it("meets a group of raiders with its own number, and sends the rest to settle", () => {
    const ships = [
      ...column(8, 0, 70, 90),
      ...column(2, 0, 68, 79, { planetId: 0 }),
      ...column(4, 1, 92, 77),
    ];
    const free = { x: 62, y: 150, radius: 12, spots: 4 };
    const turn = play({ ships: [...ships, ...distant], planets: [...planets, free] });
    const settlers = turn.myShips.filter(
      (ship) => ship.canMove && distance(turn.orderOf(ship).goal, free) < 16,
    );
    expect(settlers).toHaveLength(4);
  });

  it("passes over a planet that enemies stand at, for a further one", () => {
    const contested = { x: 140, y: 80, radius: 6 };
    const ships = [{ x: 108, y: 80 }, ...column(6, 1, 160, 75)];
    const turn = play({ ships, planets: [...planets, contested] });
    expect(orderOf(turn, 0).goal.x).toBeLessThan(70);
  });

  it("hides in a lost four-player game, and leaves its docked ships at work", () => {
    const ships = [
      { x: 70, y: 60 },
      { x: 68, y: 80, planetId: 0 },
      ...column(40, 1, 110, 30),
      { owner: 2, x: 5, y: 150 },
    ];
    const turn = play({ ships, planets });
    expect(endingOf(turn, 0).x).toBeLessThan(66);
    expect(orderOf(turn, 1)).toBeNull();
  });
});

describe("the opening", () => {
  const ours = column(3, 0, 60, 78);
  const rushFrom = (x, scene) =>
    [x + 7, x].map((at) => ({ ...scene, ships: [...scene.ships, ...column(3, 1, at, 78)] }));

  it("prefers a planet with neighbours to a nearer one that stands alone", () => {
    const planets = [
      { x: 60, y: 56, radius: 7 },
      { x: 60, y: 106, radius: 7 },
      { x: 40, y: 125, radius: 8 },
      { x: 70, y: 132, radius: 8 },
    ];
    const turn = play({ ships: [...ours, ...column(3, 1, 230, 78)], planets });
    expect([0, 1, 2].filter((id) => orderOf(turn, id).goal.y > 90).length).toBeGreaterThan(1);
  });

  it("waits undocked at its planet for a rush that is far off, and keeps out of reach of a near one", () => {
    const scene = { ships: ours, planets: [{ x: 50, y: 80, radius: 7 }] };
    const early = play(...rushFrom(140, scene));
    expect([0, 1, 2].map((id) => distance(orderOf(early, id).goal, scene.planets[0]) < 10)).toEqual([
      true,
      true,
      true,
    ]);
    const late = play(...rushFrom(72, scene));
    for (const id of [0, 1, 2]) {
      expect(orderOf(late, id).kind).toBe("moveTo");
      expect(distance(endingOf(late, id), { x: 72, y: 80 })).toBeGreaterThan(12);
    }
  });

  it("docks no ship that is needed to outlast a smaller but healthier fleet", () => {
    const docking = (health) => {
      const ships = [...column(3, 0, 60, 78, { health }), ...column(2, 1, 96, 79, { health: 120 })];
      const turn = play({ ships, planets: [{ x: 50, y: 80, radius: 7 }] });
      return [0, 1, 2].filter((id) => orderOf(turn, id).kind === "dock").length;
    };
    expect([docking(255), docking(60)]).toEqual([1, 0]);
  });

  it("undocks when a rush would overrun its miners", () => {
    const scene = { ships: column(2, 0, 60, 79, { planetId: 0 }), planets: [{ x: 50, y: 80, radius: 7 }] };
    expect(orderOf(play(...rushFrom(95, scene)), 0)).toEqual({ kind: "undock" });
  });

  it("rushes an enemy that docks within its reach", () => {
    const planets = [
      { x: 50, y: 80, radius: 7 },
      { x: 120, y: 80, radius: 7 },
    ];
    const turn = play({ ships: [...ours, ...column(3, 1, 110, 78, { planetId: 1 })], planets });
    expect(Math.min(...[0, 1, 2].map((id) => endingOf(turn, id).x))).toBeGreaterThan(66);
  });
});

it("fills the replies with the level of guesses that has foreseen a rival's moves", () => {
  const ships = [
    { x: 60, y: 80 },
    { owner: 1, x: 72, y: 80 },
  ];
  const turn = createTurn({ ships, parameters: resolveParameters(champion, {}) });
  const [ship] = turn.enemyShips;
  const [charge, retreat] = [-7, 7].map((x) => ({ x, y: 0 }));
  const guesses = new Guesses(turn);
  const sharesAfter = (moves, velocity) => {
    for (let move = 0; move <= moves; move++) {
      guesses.observe(move === 0 ? [] : [{ ship, velocity, probability: 0.1 }]);
      guesses.plansOf = () => [charge, retreat].map((guess) => [new Map([[ship.id, guess]])]);
    }
    const replies = guesses.sample(turn, ship, 100);
    return [charge, retreat].map((guess) => replies.filter((reply) => reply === guess).length);
  };
  expect(sharesAfter(0)).toEqual([13, 13]);
  expect(sharesAfter(500, retreat)).toEqual([0, 69]);
  expect(sharesAfter(20_000, { x: 0, y: 7 })).toEqual([0, 2]);
});

describe("whole turns", () => {
  it("never crashes into a friend, a planet or an edge in a melee", () => {
    for (let seed = 1; seed <= 8; seed++) {
      const { ships, width, height, planets } = randomScene(seed, 10 * seed);
      const turn = play({
        width,
        height,
        planets,
        ships: ships.map((ship, index) => ({ ...ship, owner: index % 2 })),
      });
      const moves = turn.myShips.map((ship) => turn.moveOf(ship));
      expect(turn.encounters(moves)).toEqual([]);
      const own = createTurn({ width, height, planets, ships: turn.myShips.map(({ x, y }) => ({ x, y })) });
      expect(moves.filter((move) => !isSafe(own, move, []))).toEqual([]);
    }
  });

  it("searches to the clock, each time from the navigator's moves", () => {
    const ships = [...column(12, 0, 60, 70), ...column(30, 1, 72, 52)];
    const turn = createTurn({
      ships,
      parameters: { ...champion.parameters, trials: 10, guesses: 0, clock: 0.5 },
    });
    const starts = new Set();
    const budgets = meterSearch(turn, "fight", ({ trials, replies }) => {
      starts.add(
        turn
          .commands()
          .split("t ")
          .map((order) => order.trim())
          .sort()
          .join(),
      );
      return Math.round((trials * replies.length) / 32);
    });
    champion.play(turn, champion.setup(turn));
    expect([budgets, starts.size]).toEqual([[10, 80, 300], 1]);
  });

  // A change that is not meant to alter play must leave these alone.
  it.each([
    [1, 2, "74ac87bd91a7"],
    [2, 2, "3e93d6efb358"],
    [3, 4, "153dee96a53e"],
  ])("plays its pinned game on seed %i with %i players, on both backends", async (seed, players, pinned) => {
    for (const backend of ["wasm", "ts"]) {
      const bots = [champion, ...Array(players - 1).fill(tactician)];
      const seats = bots.map((bot) => new ModuleSeat(bot, { backend, timeLimits: false }));
      const match = game.createMatch({
        names: bots.map(({ name }) => name),
        seed,
        size: { width: 240, height: 160 },
        record: false,
      });
      const hash = createHash("sha256");
      const [result] = await runMatch(match, seats, {
        timeLimits: false,
        onTurn: (_turn, [answer]) => hash.update(`${answer?.lines}\n`),
      });
      expect({ backend, hash: hash.digest("hex").slice(0, 12) }).toEqual({ backend, hash: pinned });
      expect(result).toMatchObject({ rank: 1, warnings: [] });
    }
  });
});

import fc from "fast-check";
import { CARDINALS, createTurn, DIRECTIONS, defineBot, type Scene } from "halyard/halite1";
import { describe, expect, it } from "vitest";
import improved from "../../bots/halite1/improved/index.js";
import random from "../../bots/halite1/random/index.js";
import { game } from "../../src/games/halite1/game.js";
import { BotRunner } from "../../src/runtime/bot-runner.js";
import { createChunkReader } from "../../src/runtime/read-messages.js";
import { warmUp } from "../../src/runtime/warm-up.js";
import { scenes } from "./support.js";

const seeded = { seed: 1, numRuns: 40 };
const mine = (x: number, y: number, strength = 0, production = 0) => ({
  x,
  y,
  owner: 1,
  strength,
  production,
});
const turnOf = (scene: Scene) => createTurn({ ...scene, backend: "verify" });

describe("geometry", () => {
  it("wraps coordinates and neighbours", () => {
    const turn = turnOf({ width: 5, height: 3, squares: [] });
    expect(turn.at(-1, 3)).toMatchObject({ x: 4, y: 0, index: 4 });
    expect(turn.neighbours(turn.at(0, 0))).toEqual([
      turn.at(0, 2),
      turn.at(1, 0),
      turn.at(0, 1),
      turn.at(4, 0),
    ]);
    expect(() => turn.at(0.5, 0)).toThrow("(0.5, 0) is not a square");
  });

  it("offers exactly the directions that shorten the distance, on odd and even sizes", () => {
    fc.assert(
      fc.property(scenes, fc.nat(), (scene, pick) => {
        const turn = turnOf(scene);
        const to = turn.squares[pick % turn.squares.length];
        const field = turn.distanceField([to]);
        for (const from of turn.squares) {
          expect(turn.distance(from, to)).toBe(field.distance(from));
          const nearer = CARDINALS.filter(
            (way) => field.distance(turn.neighbour(from, way)) < field.distance(from),
          );
          expect(turn.directionsTo(from, to)).toEqual(nearer);
          expect(turn.directionTo(from, to)).toBe(nearer[0] ?? "still");
        }
      }),
      seeded,
    );
  });

  it("finds the borders and frontiers that a scan of neighbours finds", () => {
    fc.assert(
      fc.property(scenes, (scene) => {
        const turn = turnOf(scene);
        const edge = (owner: number, isInside: boolean) =>
          turn.squares.filter(
            (square) =>
              (square.owner === owner) === isInside &&
              turn.neighbours(square).some((other) => (other.owner === owner) !== isInside),
          );
        expect(turn.border()).toEqual(edge(1, true));
        expect(turn.frontier()).toEqual(edge(1, false));
        expect(turn.border(2)).toEqual(edge(2, true));
      }),
      seeded,
    );
  });
});

describe("fields", () => {
  const corridor = () =>
    turnOf({ width: 7, height: 1, squares: [{ x: 1, y: 0, strength: 90 }], strength: 1 });

  it("walks round blocked squares, up to a limit", () => {
    const turn = corridor();
    const field = turn.distanceField([turn.at(0, 0)], { blocked: ({ strength }) => strength > 1, limit: 4 });
    expect(field.direction(turn.at(3, 0))).toBe("east");
    expect(field.pathFrom(turn.at(5, 0))).toEqual([turn.at(6, 0), turn.at(0, 0)]);
    const beyond = turn.at(2, 0);
    expect([field.distance(beyond), field.direction(beyond)]).toEqual([Infinity, "still"]);
    expect([field.source(beyond), field.pathFrom(beyond)]).toEqual([null, null]);
  });

  it("weighs each source's own cost against the way there", () => {
    const turn = corridor();
    const sources = [turn.at(0, 0), turn.at(3, 0)];
    const field = turn.costField(sources, ({ strength }) => strength, {
      start: ({ x }) => (x === 0 ? 0 : 10),
    });
    expect(field.source(turn.at(2, 0))).toBe(sources[0]);
    expect([field.distance(turn.at(2, 0)), field.direction(turn.at(2, 0))]).toEqual([5, "east"]);
  });

  it("spreads influence and sums neighbours", () => {
    const turn = turnOf({ width: 5, height: 5, squares: [mine(0, 0, 8, 3), mine(1, 0, 0, 2)] });
    const pull = turn.influence(({ strength }) => strength, { decay: 0.5, rounds: 1 });
    expect([pull[0], pull[4], pull[2]]).toEqual([8, 1, 0]);
    expect(turn.neighbourSums(({ strength }) => strength)[20]).toBe(8);
    expect(turn.totals()).toEqual({ territory: 2, strength: 8, production: 5 });
  });
});

describe("orders", () => {
  it("counts what arrives on a square", () => {
    const turn = turnOf({ width: 5, height: 5, squares: [mine(0, 0, 10, 5), mine(4, 0, 20, 5)] });
    turn.move(turn.at(4, 0), "east");
    expect([turn.arriving(turn.at(0, 0)), turn.arriving(turn.at(4, 0))]).toEqual([35, 0]);
  });

  it("steers the stronger piece first, and the other by its next choice or not at all", () => {
    const turn = turnOf({ width: 5, height: 5, squares: [mine(0, 1, 100), mine(2, 1, 200), mine(1, 0, 90)] });
    turn.moveAll([
      { square: turn.at(0, 1), directions: ["east", "south"] },
      { square: turn.at(2, 1), directions: ["west"] },
      { square: turn.at(1, 0), directions: ["south"] },
      { square: turn.at(4, 4), directions: ["south"] },
    ]);
    expect(turn.mySquares.map((square) => turn.orderOf(square))).toEqual(["still", "south", "west"]);
    expect(turn.orderOf(turn.at(4, 4))).toBe("still");
  });

  it("lets a convoy follow, and swaps a piece out of a stronger one's way", () => {
    const turn = turnOf({ width: 6, height: 3, squares: [mine(0, 0, 100), mine(1, 0, 240), mine(2, 0, 99)] });
    turn.moveAll(turn.mySquares.map((square) => ({ square, directions: [square.x < 2 ? "east" : "still"] })));
    expect(turn.mySquares.map((square) => turn.orderOf(square))).toEqual(["east", "east", "west"]);
  });

  const input = "1\r\n3 2 \r\n1 1 1 1 1 1 \r\n2 1 3 0 1 2 9 9 9 9 9 9 \r\n2 1 3 0 1 2 9 9 9 9 9 9 \r\n";
  const repliesOf = (bot) => {
    const runner = new BotRunner(bot);
    return [...createChunkReader(game.protocol)(input)].flatMap((message) => runner.answer(message));
  };

  it("sends one legal order for each square, and what it has when the strategy throws", () => {
    const bot = defineBot({
      name: "two\nlines",
      setup: (turn) => turn.move(turn.at(1, 0), "north"),
      play(turn) {
        turn.move(turn.at(0, 0), "north");
        turn.move(turn.at(0, 0), "west");
        turn.move(turn.at(2, 1), "west");
        turn.move(turn.at(1, 0), Number.NaN as never);
        turn.move(turn.at(1, 0), "south");
      },
    });
    expect(repliesOf(bot)).toEqual(["two lines", "0 0 4 "]);
  });

  it("keeps squares from turn to turn, even if the strategy sorts its lists", () => {
    const bot = defineBot({
      name: "sorter",
      setup: (turn) => (turn.squares as never[]).reverse() && turn.at(1, 0),
      play: (turn, remembered) => void turn.move(turn.mySquares[turn.mySquares.indexOf(remembered)], "south"),
    });
    expect(repliesOf(bot)[1]).toBe("1 0 3 ");
  });
});

it.each([1, 2, 6])("rehearses the last of %i players on turns in which it has land", (count) => {
  const match = game.createMatch({ names: Array(count).fill("bot"), seed: 1, record: false });
  const seen: number[][] = [];
  const bot = defineBot({
    name: "actor",
    rehearse: true,
    play: (turn) => void seen.push([turn.me, turn.playerCount, Math.sign(turn.mySquares.length)]),
  });
  warmUp(bot, match.prompt(count - 1).message(), {});
  expect(new Set(seen.map(String))).toEqual(new Set([`${count},${count},1`]));
});

describe("bundled bots", () => {
  const choicesOf = (bot, scene: Scene) => {
    const choices = Array.from({ length: 40 }, (_, seed) => {
      const turn = createTurn({ ...scene, seed, parameters: bot.parameters });
      bot.play(turn, undefined);
      return turn.orderOf(turn.at(0, 0));
    });
    return new Set(choices);
  };
  const board = { width: 5, height: 5, strength: 20 };

  it("random uses every direction", () => {
    expect(choicesOf(random, { ...board, squares: [mine(0, 0)] })).toEqual(new Set(DIRECTIONS));
  });

  it.each([
    [
      "takes a weaker square that is not ours",
      [mine(0, 0, 9, 9), mine(1, 0), { x: 0, y: 1, strength: 8 }],
      ["south"],
    ],
    ["waits under five times production", [mine(0, 0, 19, 4)], ["still"]],
    ["goes north or west, if no square is weaker", [mine(0, 0, 20, 4)], ["north", "west"]],
  ])("improved %s", (_, squares, expected) => {
    expect(choicesOf(improved, { ...board, squares })).toEqual(new Set(expected));
  });
});

it.each([[{ patience: 7 }], [{ patience: { value: 7, min: 1, max: 9 } }]])(
  "gives a scene the parameters %j",
  (parameters) => {
    expect(createTurn({ width: 2, height: 2, squares: [], parameters }).parameters).toEqual({ patience: 7 });
  },
);

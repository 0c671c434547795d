import { createHash } from "node:crypto";
import fc from "fast-check";
import { createTurn } from "halyard/halite1";
import { describe, expect, it } from "vitest";
import champion from "../../bots/halite1/champion/index.js";
import improved from "../../bots/halite1/improved/index.js";
import { game } from "../../src/games/halite1/game.js";
import { runMatch } from "../../src/match/run-match.js";
import { ModuleSeat } from "../../src/match/seats/module-seat.js";
import { meterSearch } from "../support/clock.js";
import { scenes } from "./support.js";

const at = (x, y, owner, strength, production = 4) => ({ x, y, owner, strength, production });
const block = (left, right, owner, strength, production = 4) =>
  Array.from({ length: 12 * (right - left + 1) }, (_, index) =>
    at(left + Math.floor(index / 12), index % 12, owner, strength, production),
  );

function play(scene) {
  const parameters = { ...champion.parameters, openings: 0 };
  const turn = createTurn({ width: 12, height: 12, strength: 200, production: 1, parameters, ...scene });
  champion.play(turn, champion.setup(turn));
  return turn;
}

const entered = (turn) =>
  turn.mySquares.map((square) => turn.neighbour(square, turn.orderOf(square))).filter((end) => !end.isMine);

describe("expansion", () => {
  it("digs through a poor square to rich ground, past a fair one", () => {
    const rich = [at(7, 5, 0, 10, 12), at(8, 5, 0, 10, 12)];
    const squares = [at(5, 5, 1, 100), at(4, 5, 0, 60, 3), at(6, 5, 0, 60, 0)];
    expect(entered(play({ squares }))).toMatchObject([{ x: 4, y: 5 }]);
    expect(entered(play({ squares: [...squares, ...rich] }))).toMatchObject([{ x: 6, y: 5 }]);
  });

  it("sends the far piece first, while the near one grows", () => {
    const turn = play({ squares: [at(4, 5, 1, 20), at(5, 5, 1, 20), at(6, 5, 0, 42, 9)] });
    expect(turn.mySquares.map((square) => turn.orderOf(square))).toEqual(["east", "still"]);
  });

  it("waits when growing is as quick", () => {
    const turn = play({ squares: [at(4, 5, 1, 20), at(5, 5, 1, 20), at(6, 5, 0, 23, 9)] });
    expect(turn.mySquares.map((square) => turn.orderOf(square))).toEqual(["still", "still"]);
  });

  it("loses nothing to the cap in a crowd", () => {
    const turn = play({ squares: [...block(2, 6, 1, 180), at(7, 5, 0, 20, 9)] });
    expect(entered(turn)).not.toEqual([]);
    expect(turn.squares.filter((square) => turn.arriving(square) > 255)).toEqual([]);
  });
});

describe("the opening", () => {
  const parameters = { ...champion.parameters, openings: 3 };
  const scene = { width: 12, height: 12, strength: 20, production: 2, parameters };

  it("is dropped when the game has gone another way, as after `--from`", () => {
    const start = createTurn({ ...scene, number: 0, squares: [at(5, 5, 1, 50)] });
    const later = createTurn({ ...scene, number: 3, squares: [at(0, 0, 1, 50)] });
    champion.play(later, champion.setup(start));
    expect(entered(later)).toHaveLength(1);
  });
});

describe("walls", () => {
  const walls = [0, 4, 8].flatMap((x) => block(x, x, 0, 20));
  const squares = [...walls, ...block(1, 3, 1, 60), ...block(5, 7, 2, 60), ...block(9, 11, 3, 60)];

  it("leaves them shut between equals", () => {
    expect(entered(play({ squares }))).toEqual([]);
  });

  // We hold columns 1 to 3. A weak neighbour starts at 5, and a third player at 15.
  const columnsEntered = (...more) => {
    const players = [...block(1, 3, 1, 60), ...block(5, 13, 2, 2), ...block(15, 23, 3, 20)];
    const all = [...[0, 4, 14].flatMap((x) => block(x, x, 0, 20)), ...players, ...more];
    const latest = new Map(all.map((square) => [`${square.x} ${square.y}`, square]));
    return [...new Set(entered(play({ width: 24, squares: [...latest.values()] })).map(({ x }) => x))];
  };

  it("breaks only the one to a weak neighbour", () => {
    expect(columnsEntered()).toEqual([4]);
  });

  it("leaves alone a weak neighbour who is at war with a strong one", () => {
    expect(columnsEntered(at(14, 0, 0, 0))).toEqual([]);
  });

  it("opens no front near a third player", () => {
    expect(columnsEntered(...block(8, 8, 0, 20), ...block(9, 14, 3, 2))).toEqual([]);
  });

  it.each([
    [40, [4]],
    [150, []],
  ])("beside a neighbour with %i a square, takes land in the columns %j", (strength, columns) => {
    const land = [at(4, 5, 0, 20, 9), ...block(1, 3, 1, 40)];
    const turn = play({ width: 24, squares: [...land, ...block(22, 23, 2, strength), at(12, 0, 3, 50)] });
    expect(entered(turn).map(({ x }) => x)).toEqual(columns);
  });

  it("grabs them on the last turn", () => {
    const quiet = squares.map((square) =>
      square.owner > 1 ? { ...square, strength: square.x % 4 === 2 ? 180 : 0 } : square,
    );
    expect(entered(play({ squares: quiet }))).toEqual([]);
    expect(entered(play({ squares: quiet, number: 120 })).length).toBeGreaterThanOrEqual(20);
  });
});

describe("whole games", () => {
  it("searches to the clock", () => {
    const parameters = { ...champion.parameters, openings: 0, sweeps: 10, clock: 0.5 };
    const turn = createTurn({ width: 9, height: 9, parameters, squares: [at(3, 3, 1, 90), at(5, 3, 2, 90)] });
    const budgets = meterSearch(turn, "fight", ({ sweeps }) => sweeps);
    champion.play(turn, champion.setup(turn));
    expect(budgets).toEqual([10, 80, 307]);
  });

  it("plays on any board, however small or crowded", () => {
    fc.assert(
      fc.property(scenes, (scene) => {
        const turn = createTurn({
          ...scene,
          parameters: { ...champion.parameters, openings: 3, sweeps: 10 },
          backend: "verify",
        });
        const memory = champion.setup(turn);
        for (const _ of [1, 2]) expect(() => champion.play(turn, memory)).not.toThrow();
      }),
      { seed: 1, numRuns: 20 },
    );
  });

  it.each([
    [1, 130],
    [1, 200],
    [0, 10],
  ])("finds an opening with production %i beside strength %i", (production, strength) => {
    const squares = [at(4, 4, 1, 0, production), at(5, 4, 0, strength, production)];
    const { parameters } = champion;
    const turn = createTurn({
      width: 9,
      height: 9,
      strength: 200,
      production,
      number: 0,
      parameters,
      squares,
    });
    expect(() => champion.setup(turn)).not.toThrow();
  });

  it.each([2, 3, 6])("wipes out `improved` in a game of %i", async (players) => {
    const bots = [champion, ...Array(players - 1).fill(improved)];
    const seats = bots.map(
      (bot) =>
        new ModuleSeat(bot, {
          timeLimits: false,
          parameters: bot === champion ? { openings: 20, sweeps: 20 } : {},
        }),
    );
    const size = { width: 25, height: 25 };
    const match = game.createMatch({ names: bots.map(({ name }) => name), seed: 1, size, record: false });
    await runMatch(match, seats, { timeLimits: false });
    expect(bots.map((_, seat) => match.unitCount(seat) > 0)).toEqual(bots.map((bot) => bot === champion));
  });

  // A change that is not meant to alter play must leave these alone.
  it.each([
    [1, 2, 180, "4b1e64f9bb7e"],
    [2, 4, 60, "4a6bf5c798af"],
  ])(
    "plays its pinned game on seed %i with %i players and %i sweeps, on both backends",
    async (seed, players, sweeps, pinned) => {
      for (const backend of ["wasm", "ts"]) {
        const seatOf = (bot, parameters) => new ModuleSeat(bot, { backend, parameters, timeLimits: false });
        const rival = seatOf(champion, { sweeps: 0, openings: 0, learningRate: 0 });
        const seats = [
          seatOf(champion, { openings: 20, sweeps }),
          rival,
          seatOf(improved),
          seatOf(improved),
        ].slice(0, players);
        const size = { width: 16, height: 16 };
        const match = game.createMatch({ names: seats.map(() => "bot"), seed, size, record: false });
        const hash = createHash("sha256");
        const [result] = await runMatch(match, seats, {
          timeLimits: false,
          onTurn: (_turn, [answer]) => hash.update(`${answer?.lines}\n`),
        });
        expect({ backend, hash: hash.digest("hex").slice(0, 12) }).toEqual({ backend, hash: pinned });
        expect(result.warnings).toEqual([]);
      }
    },
  );
});

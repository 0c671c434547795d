import { readdirSync, readFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import { describe, expect, it } from "vitest";
import { follow, openingOf } from "../../bench/ants/simulation.js";
import { Random } from "../../src/core/random.js";
import { game } from "../../src/games/ants/game.js";
import { createTurn } from "../../src/games/ants/index.js";
import { openReplay } from "../../src/games/ants/replay/open-replay.js";
import { AntsPlayer } from "../../src/games/ants/sdk/player.js";
import { sceneTools } from "../../src/runtime/scene-tools.js";
import { describeWithReference, referencePath } from "../support/reference.js";
import { reply } from "./referee-support.js";

const LAND = ".".repeat(30);
const scene = (top: string, options = {}) =>
  createTurn([top.padEnd(30, "."), ...Array(5).fill(LAND)], options);
const columns = (pieces) => pieces.map(({ x }) => x);

/** A bot's turn in a game on a board that it cannot see all of. */
function inFog(seen) {
  const player = new AntsPlayer(sceneTools({}), undefined);
  player.read({ phase: "setup", ...scene("a").settings, rows: 40, cols: 40 });
  const next = (turn, more) =>
    player.read({ phase: "turn", turn, water: [], hills: [], ants: [], food: [], dead: [], ...more });
  return { turn: next(1, seen), next };
}
const home = { row: 0, col: 0, owner: 0 };

describe("a simulated scene", () => {
  it("gathers food and spawns from it, with no enemy drawn", () => {
    const turn = scene("A.*");
    const simulation = turn.simulate();
    const mine = simulation.turnOf(0);
    mine.navigate(mine.nearestPairs(mine.myAnts, mine.food));
    simulation.step();
    expect([...simulation.flat.hives]).toEqual([1, 0]);
    simulation.step();
    expect(simulation.turnOf(0).myAnts.map(({ id, x, born }) => [id, x, born])).toEqual([
      [1, 0, 3],
      [0, 1, 1],
    ]);
    expect([simulation.isOver, turn.myAnts[0].x, turn.myAnts[0].order]).toEqual([false, 0, null]);
  });

  it("shows each player as 0 to itself, and ends a duel at the first raze", () => {
    const simulation = scene("0b........1...a").simulate();
    const theirs = simulation.turnOf(1);
    expect([columns(theirs.myAnts), theirs.enemyAnts[0].owner, columns(theirs.myHills)]).toEqual([
      [1],
      1,
      [10],
    ]);
    theirs.move(theirs.myAnts[0], "w");
    simulation.step();
    expect(simulation.isOver).toBe(true);
    expect(simulation.standings()).toEqual([
      { player: 0, rank: 2, score: 0 },
      { player: 1, rank: 1, score: 3 },
    ]);
  });

  it("lists the dead for one turn, and lets a simulated turn simulate", () => {
    const simulation = scene("a.b.....A.....B").simulate({ hives: [0, 2] });
    simulation.step();
    const theirs = simulation.turnOf(1);
    expect([columns(theirs.myDead), columns(theirs.enemyDead)]).toEqual([[2], [0]]);
    expect([...theirs.simulate().flat.hives]).toEqual([2, 0]);
    simulation.step();
    expect(simulation.turnOf(1).myDead).toEqual([]);
  });

  it("scores rollouts by points, and by ants if asked", () => {
    const { flat } = scene("aa..b.....A.........B").simulate({ antWorth: 0.25 });
    const attack = flat.createOrders();
    attack[flat.slotAt(1)] = 2;
    expect([...flat.rollouts([[], [attack]], 2)]).toEqual([1.75, 1.5, 1.5, 1.25]);
  });

  it("refuses ants of another turn, and orders that are no steps", () => {
    const turn = scene("A.......B");
    const simulation = turn.simulate();
    const mine = simulation.turnOf(0);
    expect(() => mine.move(turn.myAnts[0], "e")).toThrow("another turn, player or simulation");
    expect(() => turn.move(mine.myAnts[0], "e")).toThrow("belongs to a simulation");
    const before = simulation.flat.save();
    expect(() => simulation.flat.step(simulation.flat.createOrders().fill(5))).toThrow("0 to stay");
    expect(simulation.flat.save()).toEqual(before);
  });

  it.each([
    [{ ants: [{ at: 1, owner: 1 }] }, "ant at x 1, y 0 is on water"],
    [{ ants: [{ at: 0, owner: 1 }] }, "is on an ant"],
    [{ ants: [{ at: 5, owner: 10 }] }, "owner must be a whole number from 0 to 9"],
    [{ ants: [{ x: 5, y: 0, owner: 1 }] }, "is { at, owner }"],
    [{ water: [2] }, "is on food"],
    [{ food: [999] }, "not a square"],
    [{ hives: [Number.NaN] }, "each of hives"],
    [{ newFood: [{ at: 5, turn: 0 }] }, "the turn of new food"],
    [{ antWorth: Number.NaN }, "antWorth"],
  ])("refuses the guess %j", (guess, message) => {
    expect(() => scene("A%*").simulate(guess)).toThrow(message);
  });
});

describe("under fog", () => {
  it("takes no unseen enemy for dead, unless the guess is complete", () => {
    const { turn } = inFog({ hills: [home], ants: [home] });
    const guess = {
      ants: [20, 22].map((x, index) => ({ at: { x, y: 20 }, owner: index })),
      hills: [{ at: { x: 30, y: 30 }, owner: 1 }],
    };
    const [open, closed] = [turn.simulate(guess), turn.simulate({ ...guess, isComplete: true })];
    open.step();
    closed.step();
    expect([open.isOver, closed.isOver, closed.standings()[0].score]).toEqual([false, true, 3]);
  });

  it("shows a player only the ants in its sight, and refuses a past turn", () => {
    const { turn, next } = inFog({ hills: [home], ants: [home] });
    const simulation = turn.simulate({ ants: [5, 20].map((x) => ({ at: { x, y: 0 }, owner: 1 })) });
    expect([columns(simulation.turnOf(0).enemyAnts), columns(simulation.turnOf(1).myAnts)]).toEqual([
      [5],
      [5, 20],
    ]);
    next(2, { ants: [home] });
    expect(() => turn.simulate()).toThrow("turn 1 is stale");
  });

  it("knows its own hive, and shows its own turn as it is, all through a game", () => {
    const match = game.createMatch({ names: ["a", "b"], seed: 4, record: false, maxTurns: 80 });
    const players = [0, 1].map(() => new AntsPlayer(sceneTools({}), undefined));
    const picture = ({ myAnts, myDead, enemyAnts, enemyDead, food, knownFood, myHills, enemyHills }) =>
      JSON.stringify([
        myAnts,
        myDead,
        enemyAnts,
        enemyDead,
        food,
        new Set(columns(knownFood)).size,
        columns(myHills).sort(),
        columns(enemyHills).sort(),
      ]);
    let fullHives = 0;
    while (!match.isOver) {
      const answers = players.map((player, seat) => {
        const turn = player.read(match.prompt(seat).message());
        if (turn.number === 0) return reply();
        const simulation = turn.simulate();
        expect(simulation.flat.hives[0]).toBe(match.referee.board.players[seat].hive);
        expect(picture(simulation.turnOf(0))).toBe(picture(turn));
        fullHives += Number(simulation.flat.hives[0] > 0);
        turn.navigate(turn.nearestPairs(turn.myAnts, turn.knownFood));
        turn.moveAll(turn.idleAnts().map((ant) => ({ ant, directions: turn.random.shuffle([..."nesw"]) })));
        return reply(...player.reply());
      });
      match.step(answers);
    }
    expect(fullHives).toBeGreaterThan(10);
  });
});

it("fights as a walk over the whole range does, on boards of any size, with both backends", () => {
  const random = new Random(7);
  let deaths = 0;
  for (let trial = 0; trial < 300; trial++) {
    const [width, height, radius2] = [
      1 + random.integer(30),
      1 + random.integer(30),
      random.pick([0, 1, 5, 5, 9, 30, 100]),
    ];
    const marks = Array.from({ length: width * height }, () =>
      random.integer(12) === 0 ? random.pick([..."abc"]) : ".",
    );
    const rows = marks.join("").match(new RegExp(`.{${width}}`, "g"));
    const { flat } = createTurn(rows, { backend: "verify", settings: { attackRadius2: radius2 } }).simulate();
    const enemies = marks.map((mark, square) => {
      const found = [];
      for (let down = -10; down <= 10 && mark !== "."; down++) {
        for (let right = -10; right <= 10; right++) {
          const other =
            ((Math.floor(square / width) + down + 10 * height) % height) * width +
            (((square % width) + right + 10 * width) % width);
          if (down ** 2 + right ** 2 <= radius2 && marks[other] !== "." && marks[other] !== mark)
            found.push(other);
        }
      }
      return found;
    });
    const beaten = [...marks.keys()].filter((square) =>
      enemies[square].some((other) => enemies[other].length <= enemies[square].length),
    );
    flat.step(flat.createOrders());
    expect([...flat.antSquares.filter((_, slot) => flat.antDeaths[slot] > 0).sort()]).toEqual(beaten);
    deaths += beaten.length;
  }
  expect(deaths).toBeGreaterThan(1000);
});

describeWithReference("the simulation, given the full state and the recorded food", () => {
  it.each(["wasm", "ts"])("plays every reference replay exactly on %s", (backend) => {
    for (const file of readdirSync(referencePath("ants", "replays"))) {
      const { recording } = openReplay(
        JSON.parse(String(gunzipSync(readFileSync(referencePath("ants", "replays", file))))),
      );
      const { game_length: length, score, rank, replaydata } = recording;
      const simulation = openingOf(recording, backend);
      const { entries } = follow(simulation, recording);
      const { flat } = simulation;
      const [cols, never] = [replaydata.map.cols, length + 1];
      const sorted = (list) => list.map(String).sort();
      const at = (square) => [Math.floor(square / cols), square % cols];
      expect(
        {
          end: [simulation.isOver, simulation.number],
          standings: simulation.standings(),
          antCount: flat.antOwners.filter((owner) => owner >= 0).length,
          ants: sorted(
            entries.map(([row, col, born], slot) => [
              row,
              col,
              born,
              flat.antDeaths[slot] || never,
              flat.antOwners[slot],
            ]),
          ),
          hills: sorted(
            Array.from(flat.hillSquares, (square, hill) => [
              ...at(square),
              flat.hillOwners[hill],
              flat.hillRazes[hill] || never,
            ]),
          ),
          food: sorted(
            Array.from(flat.foodSquares, (square, food) => [
              ...at(square),
              flat.foodArrivals[food],
              flat.foodRemovals[food] || never,
              ...(flat.foodRemovals[food] && flat.foodGatherers[food] >= 0 ? [flat.foodGatherers[food]] : []),
            ]),
          ),
          hives: [...flat.hives],
        },
        file,
      ).toEqual({
        end: [true, never],
        standings: score.map((points, player) => ({ player, rank: rank[player] + 1, score: points })),
        antCount: replaydata.ants.length,
        ants: sorted(replaydata.ants.map((ant) => ant.slice(0, 5))),
        hills: sorted(replaydata.hills),
        food: sorted(replaydata.food),
        hives: replaydata.hive_history.map((history) => history.at(-1)),
      });
    }
  });
});

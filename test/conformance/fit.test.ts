import { copyFileSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fitMoveModel } from "halyard/fit";
import { describe, expect, it } from "vitest";
import { halyard, scratchFolder } from "../support/cli.js";

/** For each game: an opponent that heads east whenever it can, and a bot that forecasts with that one feature. */
const GAMES = {
  halite2: {
    size: { width: 240, height: 160 },
    east: "for (const ship of turn.myShips) turn.thrust(ship, 1, 0);",
    units: "turn.enemyShips",
    moves: "[-1, 0, 1].map((step) => ({ x: unit.x + step, y: unit.y, east: step === 1 }))",
  },
  halite1: {
    size: { width: 8, height: 8 },
    east: 'for (const square of turn.mySquares) turn.move(square, "east");',
    units: "turn.squares.filter((square) => square.owner && !square.isMine)",
    moves: '["west", "still", "east"].map((way) => placed(turn.neighbour(unit, way), way === "east"))',
  },
  ants: {
    map: ["rows 8", "cols 12", "players 2", "m A...........", "m ............", "m ............"]
      .concat("m ............", "m ......B.....", ...Array(3).fill("m ............"))
      .join("\n"),
    east: 'for (const ant of turn.myAnts) turn.move(ant, "e");',
    units: "turn.enemyAnts",
    moves: '["w", "n", "e"].map((way) => placed(turn.neighbour(unit, way), way === "e"))',
  },
};

function project(game: string) {
  const folder = scratchFolder();
  const { size, map, east, units, moves } = GAMES[game];
  const file = (name: string, text: string) => {
    writeFileSync(join(folder, name), text);
    return join(folder, name);
  };
  const head = `import { MoveModel, OpponentModel } from "halyard"; import { defineBot } from "halyard/${game}";`;
  file("model.json", '{ "format": "halyard-move-model", "version": 1, "weights": { "east": -1 } }');
  const bot = file(
    "bot.ts",
    `${head} import weights from "./model.json";
    const model = new MoveModel({ features: ["east"], weights });
    const placed = ({ x, y }, east) => ({ x, y, east });
    export default defineBot({ name: "watcher", setup: () => new OpponentModel(model, { learningRate: 0.5 }),
      play(turn, opponents) { for (const unit of ${units}) opponents.forecast(turn, unit, ${moves}); } });`,
  );
  const rival = file(
    "east.ts",
    `${head} export default defineBot({ name: "Easterly v2", play(turn) { ${east} } });`,
  );
  const venue = map ? { map: file("a.map", map) } : { size };
  return {
    folder,
    bot,
    play: { game, bot, against: [rival], games: 2, maxTurns: 3, timeLimits: false, ...venue },
  };
}

describe.each(Object.keys(GAMES))("fit on %s", (game) => {
  it("finds an opponent's habit in games that it plays, and again in their replays", async () => {
    const { folder, bot, play } = project(game);
    const [keep, out] = [join(folder, "games"), join(folder, "new.json")];
    const played = await fitMoveModel({ ...play, keep, out });
    const { uniform, current, fitted } = played.heldOut;
    expect(played).toMatchObject({ training: { games: 1 }, heldOut: { games: 1 } });
    expect([uniform.accuracy, current.accuracy, fitted.accuracy]).toEqual([expect.closeTo(1 / 3), 0, 1]);
    expect([uniform.logLoss, current.logLoss]).toEqual(
      [Math.log(3), Math.log(1 + 2 * Math.E)].map((loss) => expect.closeTo(loss)),
    );
    expect(current.onlineLogLoss).toBeLessThan(current.logLoss);
    // At the optimum, the slope of the penalty balances that of the summed loss.
    const { east } = played.weights;
    expect(east).toBeCloseTo((played.training.moves * 2) / (2 + Math.exp(east)), 2);

    copyFileSync(join(keep, readdirSync(keep)[0]), join(keep, "same"));
    writeFileSync(join(keep, "stray.json"), "{}");
    const read = await fitMoveModel({
      game,
      bot: `${bot}+model=${out}`,
      replays: [keep],
      player: [" EASTERLY"],
    });
    expect(read.weights).toEqual(JSON.parse(readFileSync(out, "utf8")).weights);
    expect(read.heldOut.current).toEqual(fitted);
    expect(read.skipped).toEqual([
      expect.stringContaining("a copy"),
      expect.stringContaining("not a replay"),
    ]);
  });
});

const BUNDLED = {
  game: "halite1",
  bot: "champion+openings=0+sweeps=0",
  against: ["improved"],
  games: 2,
  size: { width: 6, height: 6 },
  maxTurns: 20,
  timeLimits: false,
};

it("adds its games to those that a folder has kept", async () => {
  const { folder, play } = project("halite1");
  const keep = join(folder, "games");
  const contents = () => readdirSync(keep).map((name) => readFileSync(join(keep, name), "latin1"));
  await fitMoveModel({ ...play, keep });
  const earlier = contents();
  await fitMoveModel({ ...play, keep, seed: 2 });
  expect(contents()).toEqual([...earlier, expect.any(String), expect.any(String)]);
});

it("samples the moves past its limit, and can hold nothing out", async () => {
  const report = await fitMoveModel({ ...BUNDLED, maxMoves: 5, holdOut: 0 });
  expect(report).toMatchObject({ training: { games: 2, moves: 5 }, heldOut: null });
});

it.each([
  [{ against: [], games: undefined }, "name replays or a folder"],
  [{ bot: "random" }, "random forecast no move"],
  [{ bot: "cat -" }, "needs a bundled bot or a module"],
  [{ player: ["nobody"] }, 'no game has a player "nobody" (they have "champion", "improved")'],
  [{ against: ["false"] }, "false was ejected from game 1"],
  [{ l2: 0 }, "l2"],
])("refuses %j", async (change, message) => {
  const error = await fitMoveModel({ ...BUNDLED, ...change }).catch((error) => error);
  expect(error).toMatchObject({ name: "InputError", message: expect.stringContaining(message) });
});

it("is a command, which fits a champion", () => {
  const line =
    "fit halite1 champion+openings=0+sweeps=0 --against improved --games 2 --size 6x6 --no-time-limits --json";
  const { heldOut } = JSON.parse(halyard(line.split(" ")).stdout);
  expect(heldOut.fitted.logLoss).toBeLessThan(heldOut.uniform.logLoss);
});

import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { compare, playGame } from "halyard/arena";
import { readReplay } from "halyard/replay";
import { expect, it, onTestFinished } from "vitest";
import { withGameFlag } from "../../src/cli/shared/game-flag.js";
import { loadGame } from "../../src/loader/games.js";
import { moduleOf } from "../../src/loader/own-games.js";
import { gameNamedBy } from "../../src/replay/named-game.js";
import { verifyFile } from "../../src/replay/verify-file.js";
import { view } from "../../src/viewer/view.js";
import { hasRedis, startRedis } from "../arena/redis.js";
import { project } from "../arena/support.js";
import { auctionFolder, auctionPath, shellBot } from "../support/auction.js";
import { halyard, scratchFolder } from "../support/cli.js";
import { describeNeeding } from "../support/reference.js";
import { checkout } from "./support.js";

const bidding = (bid: string) => shellBot(`echo ${bid}`);

/** A copy of the game to edit. */
function ownGame() {
  const { folder, writeBot } = auctionFolder();
  const bidder = (bid: number) => join(folder, writeBot(`bids-${bid}`, `turn.orders = [${bid}]`));
  const game = join(folder, "game.ts");
  const edit = (old: string, fresh: string) =>
    writeFileSync(game, readFileSync(auctionPath, "utf8").replace(old, fresh));
  return { folder, bidder, game, edit, replay: join(folder, "a.json"), logs: folder };
}

it("goes on after an ejection, and from a replay's turn", async () => {
  const { folder, game, replay, logs } = ownGame();
  const report = await playGame({
    game,
    bots: [bidding("2"), bidding("x"), bidding("1")],
    seed: 3,
    replay,
    logs,
  });
  expect([report.turns, ...report.players.map(({ rank }) => rank)]).toEqual([6, 1, 3, 2]);

  expect(report.players.map(({ score }) => score)).toEqual([23 + 99 + 96 + 21 + 29 + 30, 0, 0]);

  const again = join(folder, "b.json");
  await playGame({
    game,
    bots: ["7", "8", "9"].map(bidding),
    from: replay,
    turn: 4,
    maxTurns: 5,
    replay: again,
    logs,
  });
  const resumed = await readReplay(again, { game });
  expect([3, 4].map((turn) => resumed.ordersAt(turn, 0))).toEqual([["2"], ["7"]]);
  expect(resumed.turnAt(5, 2)).toMatchObject({ me: 2, view: { coins: 100 - 3 - 9 } });
  expect([resumed.turnCount, resumed.verify(), resumed.events()]).toEqual([
    5,
    null,
    [{ turn: 1, kind: "ejection", player: 1 }],
  ]);
  await expect(
    playGame({ game, bots: ["7", "8"].map(bidding), size: { width: 1, height: 1 } }),
  ).rejects.toThrow("--size: the rules of auction take no size");
});

it("finds where a replay or the rules were changed, and shows no other game in its place", async () => {
  const { game, edit, replay, logs } = ownGame();
  await playGame({ game, bots: ["2", "1"].map(bidding), seed: 3, replay, logs });
  const text = readFileSync(replay, "utf8");
  const verdictOn = (change) => {
    const document = JSON.parse(text);
    change(document);
    writeFileSync(replay, JSON.stringify(document));
    return verifyFile(replay, game);
  };
  expect((await verdictOn((it) => it.turns[4].scores[0]++)).difference).toMatchObject({
    turn: 4,
    subject: "scores",
  });
  expect((await verdictOn((it) => (it.turns[2].orders[1] = ["0"]))).difference).toMatchObject({ turn: 2 });
  expect((await verdictOn((it) => it.turns.pop())).difference).toMatchObject({ turn: 5 });
  expect((await verdictOn((it) => (it.players[1].rank = 1))).difference).toMatchObject({ subject: "ranks" });
  expect((await verdictOn((it) => it.turns[1].orders.pop())).error).toContain("turns.1: expected orders");
  expect((await verdictOn((it) => it.version++)).error).toContain("version 2, which is newer");
  expect((await verdictOn(() => {})).result).toBe("exact");

  edit("  painter,\n", "");
  expect(existsSync((await view(replay, { game })).page)).toBe(true);
  edit("PURSE = 100", "PURSE = 99");
  await expect(view(replay, { game })).rejects.toThrow("they have changed since it was played");
});

it("lets a replay run only a module that the user has named before", async () => {
  const { folder, game } = ownGame();
  const before = process.cwd();
  process.chdir(folder);
  onTestFinished(() => process.chdir(before));
  const open = (module: string) => gameNamedBy({ game: "auction", module }, "a.json");
  const trap = `import { writeFileSync } from "node:fs"; writeFileSync("ran", "defineGame");`;
  writeFileSync("script.ts", trap);
  await expect(open("game.ts")).rejects.toThrow("name it with --game");
  await loadGame(game);
  mkdirSync("download");
  writeFileSync("download/game.ts", trap);
  for (const module of ["script.ts", "download/game.ts"])
    await expect(open(module)).rejects.toThrow("not used here");
  process.chdir("download");
  expect(moduleOf(await open("game.ts"))?.path).toBe(game);
  expect(["ran", "../ran"].filter(existsSync)).toEqual([]);
});

it("takes no script for the game because a shell's * put it first", () => {
  const folder = scratchFolder();
  const [script, replay] = ["0.js", "a.json"].map((name) => join(folder, name));
  for (const path of [script, replay]) writeFileSync(path, "");
  expect(withGameFlag([script, replay, "--json"])).toEqual([script, replay, "--json"]);
  writeFileSync(join(folder, "bot.ts"), "");
  expect(withGameFlag([script, replay])).toEqual(["--game", script, replay]);
});

it("keeps the games of each version of the rules apart, and scores none that the rules break", async () => {
  const { folder, game, edit, bidder } = ownGame();
  const duel = { game, bots: [2, 1].map(bidder), games: 2, seed: 1, workers: 1, losses: 0 };
  const results = join(folder, "a.jsonl");
  expect(await compare({ ...duel, results })).toMatchObject({ games: 2, score: 1 });
  edit("const best =", 'if (state.buyers.length === 3) throw new Error("oops"); const best =');
  await expect(compare({ ...duel, results })).rejects.toThrow("version of the game");
  const broken = join(folder, "b.jsonl");
  await expect(compare({ ...duel, results: broken })).rejects.toThrow(
    /in turn 4 .*rules.step threw Error: oops \(at .*game.ts:\d+/,
  );
  expect(existsSync(broken) ? readFileSync(broken, "utf8") : "").not.toContain('"kind":"game"');
});

it.each([
  ["export default defineGame", "export const game = defineGame", "game.ts: is not a game"],
  ["const LOTS", 'throw new Error("early"); const LOTS', /threw on import: Error: early \(at .*game.ts/],
  ['name: "auction"', 'name: "ants"', "is a bundled game's"],
])("names a module that is no game (%#)", async (old, fresh, message) => {
  const { game, edit } = ownGame();
  edit(old, fresh);
  await expect(playGame({ game, bots: ["true", "true"] })).rejects.toThrow(message);
});

it("gives a user's module all that a bundled game has", async () => {
  const cwd = scratchFolder();
  const built = (path: string) => JSON.stringify(join(checkout, "dist/src/games/halite1", path));
  writeFileSync(join(cwd, "paint.ts"), `export { createPainter } from ${built("drawing/painter.js")};`);
  writeFileSync(
    join(cwd, "engine.ts"),
    "export const runEngine = async (game, args: string[]) => Number(args[0]);",
  );
  writeFileSync(
    join(cwd, "mine.ts"),
    `import { defineGame } from "halyard/game"; import base from ${built("game.js")};
    const beside = (file) => new URL(file, import.meta.url);
    export default defineGame({ ...base, name: "mine", painter: beside("paint.ts"), engine: beside("engine.ts") });`,
  );
  const idle = "yes ''|head -9; cat>/dev/null";
  const page = join(cwd, "a.html");
  const options = { size: { width: 8, height: 8 }, maxTurns: 3, view: page, logs: cwd };
  const report = await playGame({ game: join(cwd, "mine.ts"), bots: [idle, idle], ...options });
  expect(report).toMatchObject({ game: "mine", turns: 3, page });
  expect(halyard(["engine", "mine.ts", "7"], { cwd }).status).toBe(7);
});

describeNeeding("redis-server", hasRedis, "the queue", () => {
  it("carries the game to a worker that lacks it", async () => {
    const { url } = await startRedis();
    project().start("worker", "--queue", url, "--workers", "1");
    const { folder, game, bidder } = ownGame();
    const duel = { game, bots: [2, 1].map(bidder), games: 2, seed: 1, losses: 0 };
    const queued = await compare({ ...duel, queue: url, results: join(folder, "b.jsonl") });
    expect(queued).toMatchObject({ games: 2, wins: 2 });
  });
});

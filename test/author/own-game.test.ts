import { cpSync, existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { compare, playGame } from "halyard/arena";
import { readReplay } from "halyard/replay";
import { expect, it } from "vitest";
import { verifyFile } from "../../src/replay/verify-file.js";
import { view } from "../../src/viewer/view.js";
import { hasRedis, startRedis } from "../arena/redis.js";
import { project } from "../arena/support.js";
import { auctionFolder, auctionPath, gamblerPath, shellBot } from "../support/auction.js";
import { halyard, scratchFolder } from "../support/cli.js";
import { describeNeeding } from "../support/reference.js";
import { checkout } from "./support.js";

const bidding = (bid: string) => shellBot(`echo ${bid}`);

/** A copy of the game to edit. */
function ownGame() {
  const { folder, run, writeBot } = auctionFolder();
  const bidder = (bid: number) => join(folder, writeBot(`bids-${bid}`, `turn.orders = [${bid}]`));
  const game = join(folder, "game.ts");
  const edit = (old: string, fresh: string) =>
    writeFileSync(game, readFileSync(auctionPath, "utf8").replace(old, fresh));
  return { folder, run, bidder, game, edit, replay: join(folder, "a.json"), logs: folder };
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

it("runs no module that a replay names outside the working folder", async () => {
  const { folder, game, replay, logs, run } = ownGame();
  await playGame({ game, bots: ["2", "1"].map(bidding), replay, logs });
  mkdirSync(join(folder, "download"));
  cpSync(game, join(folder, "download/game.ts"));
  writeFileSync(replay, readFileSync(replay, "utf8").replace('"game.ts"', '"download/game.ts"'));
  expect(run(["verify", "a.json"])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("name it with --game"),
  });
  expect(run(["verify", "download/game.ts", "a.json"]).status).toBe(0);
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

it("gives a user's module all that a bundled game has", () => {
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
  const flags = ["--size", "8x8", "--max-turns", "3", "--view", "a.html", "--json"];
  const { stdout, stderr } = halyard(
    ["play", "mine.ts", "yes ''|head -9; cat>/dev/null", "yes ''|head -9; cat>/dev/null", ...flags],
    { cwd },
  );
  expect(stderr).toBe("");
  expect(JSON.parse(stdout)).toMatchObject({ game: "mine", turns: 3, page: "a.html" });
  expect(halyard(["engine", "mine.ts", "7"], { cwd }).status).toBe(7);
});

describeNeeding("redis-server", hasRedis, "the queue", () => {
  it("carries the game to a worker that lacks it", async () => {
    const { url } = await startRedis();
    project().start("worker", "--queue", url, "--workers", "1");
    const { folder, game, bidder } = ownGame();
    const duel = { game, bots: [gamblerPath, bidder(16)], games: 4, seed: 1, losses: 0 };
    const { wins, losses, draws } = await compare({ ...duel, workers: 1, results: join(folder, "a.jsonl") });
    const queued = await compare({ ...duel, queue: url, results: join(folder, "b.jsonl") });
    expect(queued).toMatchObject({ games: 4, wins, losses, draws });
  });
});

import { cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { gunzipSync } from "node:zlib";
import { expect, it } from "vitest";
import random from "../../bots/halite1/random/index.js";
import { playFixture } from "../../src/testing/index.js";
import { project, TINY } from "../arena/support.js";

/** A folder of files that release 0.1.0 wrote. Never make them again: they stand for what users have kept. */
function oldProject() {
  const made = project();
  cpSync(fileURLToPath(new URL("0.1.0", import.meta.url)), made.folder, { recursive: true });
  for (const name of readdirSync(made.folder, { recursive: true, encoding: "utf8" })) {
    if (!name.endsWith(".large.gz")) continue;
    writeFileSync(made.path(name.replace(".large.gz", "")), gunzipSync(readFileSync(made.path(name))));
    rmSync(made.path(name));
  }
  return made;
}

const UNTIMED = ["--no-time-limits"];

it("adds to an old ladder, whose packed bot and command both play on", () => {
  const { json, games, path } = oldProject();
  const before = games("ladder.jsonl");
  rmSync(path("grower.ts"));
  const report = json("ladder", "halite1", ...TINY, "--results", "ladder.jsonl", "--games", "2");
  expect(report.bots).toMatchObject([
    { name: "grower.ts", games: 8, ejections: { games: 0 } },
    { name: "sh still.sh", games: 8, ejections: { games: 0 } },
  ]);
  expect(games("ladder.jsonl").slice(0, 6)).toEqual(before);
});

it("adds to an old comparison of commands", () => {
  const { json, games } = oldProject();
  const file = "compare-commands.jsonl";
  const before = games(file);
  const command = ["compare", "halite1", "sh still.sh", "sh ./still.sh", ...TINY, "--results", file];
  expect(json(...command, "--games", "6", "--losses", "0").run).toMatchObject({ resumed: 4, played: 2 });
  expect(games(file).slice(0, 4)).toEqual(before);
});

it.each([
  ["compare.jsonl", ["compare", "halite1", "grower.ts", "random"]],
  ["tune.jsonl", ["tune", "halite1", "grower.ts", "--games", "4"]],
])("keeps %s whole, and says that modules on the old kit were other bots", (file, command) => {
  const { run, read } = oldProject();
  const before = read(file);
  const { status, stderr } = run(...command, ...TINY, "--results", file);
  expect([status, stderr]).toEqual([2, expect.stringMatching(/another bot 1.*--results/)]);
  expect(read(file)).toBe(before);
});

it("plays with old parameters", () => {
  const { json, read } = oldProject();
  const { patience } = JSON.parse(read("parameters.json")).parameters;
  const rerun = (bot: string) =>
    json("rerun", "game.hlt", bot, "--player", "1", ...UNTIMED).turns.map((turn) => turn.orders);
  expect(patience).not.toBe(5);
  expect(rerun("grower.ts+parameters.json")).toEqual(rerun(`grower.ts+patience=${patience}`));
});

it("views an old replay with its notes, and plays an old fixture", async () => {
  const { json, path } = oldProject();
  expect(json("view", "game.hlt")).toMatchObject({ turns: 80, notes: "game.hlt.notes.json.gz" });
  expect((await playFixture(random, path("fixture.json"))).turn.number).toBe(5);
});

it.each([
  ["halite1", ["--size", "8x8"]],
  ["halite2", ["--size", "120x80"]],
  ["ants", []],
])("plays an old packed bot of %s, as a module, as a program and in the arena", (game, size) => {
  const { json } = oldProject();
  const file = `${game}-bot.js`;
  const { players } = json("play", game, file, `node ${file}`, "--seed", "1", ...size, ...UNTIMED);
  expect(players.map((player) => player.ejected)).toEqual([null, null]);
  const arena = ["--games", "2", "--seed", "1", "--losses", "0", "--max-turns", "40", ...size, ...UNTIMED];
  const untroubled = { ejections: { games: 0 }, warnings: { games: 0 } };
  expect(json("compare", game, file, `node ${file}`, ...arena)).toMatchObject({
    score: 0.5,
    bots: [untroubled, untroubled],
  });
});

it("trains on old shards from an old checkpoint, and exports an old model", () => {
  const { json, read } = oldProject();
  const earlier = JSON.parse(read("half.json.checkpoint")).history;
  const settings = ["--preset", "quick", "--hidden", "4", "--epochs", "3", "--out", "half.json"];
  const { rows, epochs } = json("learn", "train", "halite2", "dataset", ...settings);
  expect([rows, epochs.length, epochs.slice(0, 2)]).toEqual([82, 3, earlier]);
  expect(json("learn", "export", "halite2", "model.json", "--out", "model.onnx").bytes).toBeGreaterThan(1000);
});

it("finishes a half-done loop, and keeps its finished step", () => {
  const { json, read } = oldProject();
  const firstStep = read("loop/round-1/model-1.json");
  const plan =
    "--preset quick --list-length 1 --games 2 --steps 2 --trial-games 2 --size 240x160 --workers 1";
  const report = json(
    "learn",
    "loop",
    "halite2",
    "--out",
    "loop",
    "--start",
    "model.json",
    ...plan.split(" "),
  );
  expect(report).toMatchObject({ finished: true, rounds: [{ games: 4, trial: { games: 2 } }] });
  expect(read("loop/round-1/model-1.json")).toBe(firstStep);
});

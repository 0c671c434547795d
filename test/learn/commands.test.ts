import { execFileSync } from "node:child_process";
import { mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { compare, playGame } from "halyard/arena";
import * as learn from "halyard/learn";
import { expect, it } from "vitest";
import { BatchReader } from "../../src/dataset/batches.js";
import { openDataset } from "../../src/dataset/dataset.js";
import { signatureOf } from "../../src/games/halite2/learn/spaces.js";
import { loadBot } from "../../src/loader/load-bot.js";
import { resolveBot } from "../../src/loader/resolve-bot.js";
import { randomModel } from "../../src/network/model.js";
import { readModel, writeModel } from "../../src/network/model-file.js";
import { packBot } from "../../src/pack/pack-bot.js";
import { project } from "../arena/support.js";
import { halyard } from "../support/cli.js";

// Starting the command costs more than these games do, so each step starts it once and otherwise calls the library.
const game = "halite2";
const SMALL = { game, size: { width: 120, height: 80 }, timeLimits: false, workers: 1 };
const SMALL_FLAGS = "--size 120x80 --no-time-limits";
const ANY_WINNER = { minBuilt: 0, minDamage: 0 };
const CLASSIC = signatureOf({ actions: "plans", listLength: 5 });

const words = (line: string) => line.split(" ");
const shardsIn = (folder) =>
  openDataset(folder).shards.map(({ path }) => readFileSync(path).toString("base64"));
const rowsIn = (folder) => [...new BatchReader(openDataset(folder)).batches(1e6)][0];

it("collects, stops and resumes to the same dataset, trains, exports and plays", async () => {
  const { json, path, read } = project();
  const parts = { ...SMALL, ...ANY_WINNER, out: path("parts"), maxTurns: 6 };
  const stop = new AbortController();
  const onGames = ({ done }) => done === 2 && stop.abort();
  const stopped = await learn.collect({ ...parts, games: 3, signal: stop.signal, onGames });
  expect(stopped).toMatchObject({ finished: false, games: 2 });
  expect(await learn.collect({ ...parts, games: 4 })).toMatchObject({ finished: true, games: 4, resumed: 2 });
  const flags = `--games 4 --workers 2 --max-turns 6 --min-built 0 --min-damage 0 ${SMALL_FLAGS}`;
  const { rows } = json(...words(`learn collect halite2 --out whole ${flags}`));
  expect(shardsIn(path("parts"))).toEqual(shardsIn(path("whole")));
  expect(new Set(rowsIn(path("whole")).actions)).toEqual(new Set([0, 1, 2]));

  const trained = json(...words("learn train halite2 whole --out m.json --epochs 1 --plot m.svg"));
  expect([trained.rows, trained.games.training + trained.games.heldOut]).toEqual([rows, 4]);
  expect(readModel(path("m.json")).layers.map(({ inputs, outputs }) => [inputs, outputs])).toEqual([
    [60, 256],
    [256, 256],
    [256, 3],
  ]);
  expect(read("m.svg")).toContain("<svg");
  const { bytes } = await learn.exportModel({ game, from: path("m.json"), out: path("m.onnx") });
  expect(bytes).toBe(statSync(path("m.onnx")).size);

  expect((await learn.exportDataset({ game, from: path("whole"), out: path("text") })).rows).toBe(rows);
  expect((await learn.importDataset({ game, from: [path("text")], out: path("back") })).rows).toBe(rows);
  expect(rowsIn(path("back")).features).toEqual(rowsIn(path("whole")).features);

  const { pairings } = json(
    ...words(`learn evaluate halite2 m.json --games 2 --max-turns 4 --workers 1 ${SMALL_FLAGS}`),
  );
  expect(pairings.map(({ player, opponent, games }) => [player.split("=")[0], opponent, games])).toEqual(
    ["model", "untrained", "rule", "rule"].map((player) => [player, "explorer", 2]),
  );
  for (const { bots } of pairings) expect(bots[0].warnings.games + bots[0].ejections.games).toBe(0);
});

it("exports the library to plain Node", () => {
  const script = 'console.log(import.meta.resolve("halyard/learn"))';
  const url = execFileSync(process.execPath, ["--input-type=module", "-e", script], { encoding: "utf8" });
  expect(readFileSync(new URL(url.trim()), "utf8")).toContain("collectReplays");
});

it("keeps no winner below a threshold, and notices a lost shard", async () => {
  const { path } = project();
  const brief = { ...SMALL, ...ANY_WINNER, games: 1, maxTurns: 3 };
  expect((await learn.collect({ ...brief, minDamage: 1, out: path("damage") })).rows).toBe(0);
  const built = { ...brief, minBuilt: 4, out: path("built") };
  expect((await learn.collect(built)).rows).toBe(0);
  await expect(learn.train({ game, data: [built.out], out: path("m.json") })).rejects.toThrow(
    "built: no game has rows",
  );
  rmSync(openDataset(built.out).shards[0].path);
  await expect(learn.collect(built)).rejects.toThrow("has lost the shard");
});

it("weighs an exploring model's choices by their outcome", async () => {
  const { path } = project();
  writeModel(path("m.json"), randomModel(signatureOf({ actions: "tactics", listLength: 5 }), [], 1));
  const bots = Array(2).fill(`learned+model=${path("m.json")}+exploration=0.2`);
  const out = path("data");
  await learn.collect({
    ...SMALL,
    bots,
    games: 1,
    maxTurns: 40,
    method: "advantage",
    actions: "tactics",
    out,
  });
  const { weights, probabilities } = rowsIn(out);
  expect([weights.some((weight) => weight > 0), weights.some((weight) => weight < 0)]).toEqual([true, true]);
  expect(Math.min(...probabilities)).toBeGreaterThan(0.2 / 14 - 1e-6);
  expect(Math.min(...probabilities)).toBeLessThan(0.5);
});

it("stops a game at maxTurns, and takes the seat that is ahead for its winner", async () => {
  const { path, read, write } = project();
  write(
    "idle.ts",
    'import { defineBot } from "halyard/halite2"; export default defineBot({ name: "idle", play() {} });',
  );
  const { bots } = await learn.collect({
    ...SMALL,
    ...ANY_WINNER,
    size: { width: 384, height: 256 },
    bots: ["learned+rule=3", path("idle.ts")],
    games: 2,
    maxTurns: 25,
    out: path("data"),
  });
  expect(bots.map(({ meanRank }) => meanRank)).toEqual([1, 2]);
  expect(new Set(rowsIn(path("data")).actions)).toEqual(new Set([2]));
  const results = readdirSync(path("data")).find((name) => name.endsWith(".jsonl"));
  expect(read(`data/${results}`).match(/"turns":\d+,"orders"/g)).toEqual(
    Array(2).fill('"turns":25,"orders"'),
  );
});

it("imitates a folder of replays, counts a copy once and names what it skips", async () => {
  const { json, path, write } = project();
  mkdirSync(path("games/more"), { recursive: true });
  const { workers: _, ...table } = SMALL;
  await playGame({
    ...table,
    bots: ["settler", "settler"],
    seed: 3,
    maxTurns: 40,
    replay: path("games/a.hlt"),
  });
  writeFileSync(path("games/more/copy.HLT"), readFileSync(path("games/a.hlt")));
  writeFileSync(path("games/broken.hlt"), gzipSync("{"));
  const report = json(...words("learn collect halite2 --replays games --out data --preset quick"));
  expect(report).toMatchObject({ games: 1, keptGames: 1, skipped: [expect.stringContaining("broken.hlt")] });
  // While there is room, a settler heads only for its own and unowned planets.
  const actions = rowsIn(path("data")).actions.slice(0, 50);
  expect(actions.filter((action) => action < 6).length / actions.length).toBeGreaterThan(0.85);

  mkdirSync(path("none"));
  write("none/x.hlt", "");
  await expect(learn.collectReplays({ game, replays: path("none"), out: path("data2") })).rejects.toThrow(
    "x.hlt: is empty",
  );
});

it("promotes only what compare accepts, and retraces a finished loop", async () => {
  const { folder, json, read, path } = project();
  const quick = { ...SMALL, preset: "quick" };
  const bots = Array(2).fill("learned+rule=9");
  const command = words(
    `learn loop halite2 ${bots.join(" ")} --preset quick --games 3 --workers 1 --out won ${SMALL_FLAGS}`,
  );
  // Whole games repay the optimising compiler, which `json` turns off.
  const won = JSON.parse(halyard([...command, "--json"], { cwd: folder }).stdout);
  expect(won.rounds).toMatchObject([{ promoted: true, trial: { sprt: { accepted: "H1" } } }]);
  expect(read("won/model.json")).toBe(read(won.rounds[0].candidate));
  expect(json(...command)).toEqual(won);
  await expect(learn.loop({ ...quick, bots, games: 3, seed: 2, out: path("won") })).rejects.toThrow(
    "differs in its seed",
  );

  const practice = {
    ...quick,
    start: path("won/model.json"),
    trialGames: 2,
    games: 1,
    steps: 2,
    maxTurns: 30,
    out: path("unproven"),
  };
  const unproven = await learn.loop(practice);
  expect(readdirSync(path("unproven/round-1")).filter((name) => name.startsWith("data"))).toEqual([]);
  expect(await learn.loop(practice)).toEqual(unproven);
  expect(unproven.rounds).toMatchObject([{ promoted: false }]);
  expect(readFileSync(unproven.rounds[0].candidate, "utf8")).not.toBe(read("won/model.json"));
  expect(read("unproven/model.json")).toBe(read("won/model.json"));
});

it("packs learned with another model, which then needs no file", async () => {
  const { path, read } = project();
  writeModel(path("other.json"), randomModel(signatureOf({ actions: "plans", listLength: 2 }), [8], 1));
  const code = await packBot(game, await resolveBot(game, `learned+model=${path("other.json")}`));
  expect(code).toContain(JSON.parse(read("other.json")).layers[0].weights);
  // The operators of imported models come only with such a model.
  expect(code).not.toContain("LeakyRelu");
});

it("refuses misfits and bad input by name", async () => {
  const { run, path, write } = project();
  const [fit, misfit, out] = ["fit.json", "misfit.json", "data"].map(path);
  writeModel(misfit, randomModel({ ...CLASSIC, features: { name: "pixels", width: 60 } }, [4], 1));
  writeModel(fit, randomModel(CLASSIC, [4], 1));
  write("a_input.vec", `[${Array(60).fill(1)}]\n`.repeat(2));
  write("a_out.vec", "[1,0,0]\n");
  const pixels =
    /misfit\.json: the model has the features "pixels" \(60 wide\), but the features "halite2-classic"/;
  const calls = [
    [() => learn.evaluate({ game, model: misfit }), pixels],
    [() => resolveBot(game, `settler+model=${fit}`), /settler imports no model\.json/],
    [() => learn.collect({ game: "ants", out, actions: "plans" }), /leave out --actions/],
    [() => learn.collect({ game, out, actions: "moves" }), /plans, targets or tactics, not "moves"/],
    [() => learn.collect({ game, out, bots: ["explorer"] }), /2 or 4 bots, not 1/],
    [() => learn.loop({ game, out, exploration: 5 }), /exploration.*from 0 to 1/],
    [() => learn.loop({ game, out, practice: { steps: 0 } }), /steps/],
    [() => learn.loop({ game, out, practice: { maxTurns: 0.5 } }), /maxTurns/],
    [() => learn.loop({ game, out, practice: { training: { dropout: 2 } } }), /dropout.*from 0 to below 1/],
    [() => learn.loop({ game, out, practice: { tables: [["learner", "nobody-at-all"]] } }), /nobody-at-all/],
    [() => learn.loop({ game, out, start: fit, actions: "targets" }), /fit\.json: the model has/],
    [() => learn.exportModel({ game, from: fit, out: fit }), /fit\.json: is an input of this command/],
    [() => learn.importDataset({ game, from: [path("a_out.vec")], out: path("text") }), /a_input\.vec.*2/],
  ];
  for (const [call, message] of calls)
    await expect(call()).rejects.toMatchObject({
      name: "InputError",
      message: expect.stringMatching(message),
    });
  const commands = [
    ["play halite2 learned+model=misfit.json settler", pixels],
    ["learn train halite2 data --out m.json --dropout 1", /--dropout.*from 0 to below 1/],
    [
      "learn ppo halite2 --out data --against self past --players 2 4 --temperature 0.001",
      /--temperature.*0\.01 or more/,
    ],
  ];
  for (const [line, message] of commands)
    expect(run(...words(line))).toMatchObject({ status: 2, stderr: expect.stringMatching(message) });
  expect(readdirSync(path("."))).not.toContain("data");
});

it("reports a loop as stopped when the stop also breaks the work under way", async () => {
  const stop = new AbortController();
  const onProgress = () => {
    stop.abort();
    throw new Error("The service is no longer running");
  };
  const opening = { tables: [["settler", "settler"]], maxTurns: 5 };
  const options = { ...SMALL, preset: "quick", out: project().path("run"), games: 1, opening };
  const report = await learn.loop({ ...options, signal: stop.signal, onProgress });
  expect(report).toMatchObject({ finished: false, rounds: [] });
});

it("ships a model under 1 MB that beats explorer, and the raid that it practised against", async () => {
  expect(statSync("bots/halite2/learned/model.json").size).toBeLessThan(1e6);
  const scoreAgainst = async (rival, games) => {
    const results = project().path("games.jsonl");
    const options = { game, games, seed: 1, losses: 0, timeLimits: false, workers: 1, results };
    return (await compare({ ...options, bots: ["learned", rival] })).score;
  };
  expect(await scoreAgainst("explorer", 6)).toBeGreaterThanOrEqual(0.8);
  expect(await scoreAgainst("learned+rule=8", 12)).toBeGreaterThan(0.6);
});

it("imports PyTorch's ONNX as a model that plays, packs and is evaluated", async () => {
  const { json, path, read, write } = project();
  const from = join(import.meta.dirname, "../network/onnx/dense-dynamo.onnx");
  expect(json("learn", "import", game, from, "--out", "m.json", "--actions", "plans")).toMatchObject({
    signature: CLASSIC,
    shape: [60],
    outputs: ["logits", "value"],
  });
  expect(json(...words("pack halite2 learned+model=m.json --out imported.js")).ok).toBe(true);
  expect(read("imported.js")).toContain("LeakyRelu");
  const duel = { ...SMALL, against: [path("imported.js")], games: 2, maxTurns: 30, results: path("results") };
  const { pairings } = await learn.evaluate({ ...duel, model: path("m.json"), baselines: false });
  expect(pairings).toMatchObject([{ games: 2, score: 0.5 }]);

  await learn.importModel({ game, from, out: path("nameless.json") });
  const nameless = await resolveBot(game, `learned+model=${path("nameless.json")}`);
  await expect(loadBot(game, nameless)).rejects.toThrow("without naming its features");
  write("notes.json", "{}");
  await expect(learn.importModel({ game, from, out: path("notes.json") })).rejects.toThrow("--force");
  expect(read("notes.json")).toBe("{}");
});

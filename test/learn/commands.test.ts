import { mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { expect, it } from "vitest";
import { BatchReader } from "../../src/dataset/batches.js";
import { openDataset } from "../../src/dataset/dataset.js";
import { signatureOf } from "../../src/games/halite2/learn/spaces.js";
import { randomModel } from "../../src/network/model.js";
import { readModel, writeModel } from "../../src/network/model-file.js";
import { project as arenaProject } from "../arena/support.js";
import { halyard } from "../support/cli.js";

const SMALL = ["--size", "120x80", "--no-time-limits"];
const CLASSIC = signatureOf({ actions: "plans", listLength: 5 });
const collecting = (out, ...more) => ["learn", "collect", "halite2", ...more, "--out", out, ...SMALL];
const SHORT = ["--max-turns", "30"];
const ANY_WINNER = ["--min-built", "0", "--min-damage", "0"];

/** These games are long enough to repay the optimising compiler, which the arena's tests turn off. */
function project() {
  const made = arenaProject();
  const run = (...args: string[]) => {
    const playsGames = args[0] === "learn" && /^(collect|evaluate|loop)$/.test(args[1]);
    const workers = playsGames && !args.includes("--workers") ? ["--workers", "1"] : [];
    return halyard([...args, ...workers], { cwd: made.folder });
  };
  const json = (...args: string[]) => {
    const { status, stdout, stderr } = run(...args, "--json");
    expect(status, stderr).toBe(0);
    return JSON.parse(stdout);
  };
  return { ...made, run, json };
}

const shardsIn = (folder) =>
  openDataset(folder).shards.map(({ path }) => readFileSync(path).toString("base64"));
const rowsIn = (folder) => [...new BatchReader(openDataset(folder)).batches(1e6)][0];

it("collects, resumes to the same dataset, trains, exports and plays", () => {
  const { json, path, read } = project();
  json(...collecting("parts", "--games", "2", ...SHORT, ...ANY_WINNER));
  expect(json(...collecting("parts", "--games", "4", ...SHORT, ...ANY_WINNER))).toMatchObject({
    games: 4,
    resumed: 2,
  });
  const { rows } = json(...collecting("whole", "--games", "4", "--workers", "2", ...SHORT, ...ANY_WINNER));
  expect(shardsIn(path("parts"))).toEqual(shardsIn(path("whole")));
  expect(new Set(rowsIn(path("whole")).actions)).toEqual(new Set([0, 1, 2]));

  const trained = json(
    "learn",
    "train",
    "halite2",
    "whole",
    "--out",
    "m.json",
    "--epochs",
    "1",
    "--plot",
    "m.svg",
  );
  expect(trained.games.training + trained.games.heldOut).toBe(4);
  expect(readModel(path("m.json")).layers.map(({ inputs, outputs }) => [inputs, outputs])).toEqual([
    [60, 256],
    [256, 256],
    [256, 3],
  ]);
  expect(read("m.svg")).toContain("<svg");
  expect(json("learn", "export", "halite2", "m.json", "--out", "m.onnx").bytes).toBe(
    statSync(path("m.onnx")).size,
  );

  expect(json("learn", "export", "halite2", "whole", "--out", "text").rows).toBe(rows);
  expect(json("learn", "import", "halite2", "text", "--out", "back").rows).toBe(rows);
  expect(rowsIn(path("back")).features).toEqual(rowsIn(path("whole")).features);

  const { pairings } = json("learn", "evaluate", "halite2", "m.json", "--games", "2", ...SHORT, ...SMALL);
  expect(pairings.map(({ player, opponent, games }) => [player.split("=")[0], opponent, games])).toEqual(
    ["model", "untrained", "rule", "rule"].map((player) => [player, "explorer", 2]),
  );
  for (const { bots } of pairings) expect(bots[0].warnings.games + bots[0].ejections.games).toBe(0);
});

it("keeps no winner below a threshold, and notices a lost shard", () => {
  const { json, run, path } = project();
  expect(
    json(...collecting("damage", ...SHORT, "--games", "1", "--min-built", "0", "--min-damage", "999999"))
      .rows,
  ).toBe(0);
  const command = collecting("built", ...SHORT, "--games", "1", "--min-built", "9999", "--min-damage", "0");
  expect(json(...command).rows).toBe(0);
  expect(run("learn", "train", "halite2", "built", "--out", "m.json").stderr).toContain(
    "built: no game has rows",
  );
  rmSync(openDataset(path("built")).shards[0].path);
  expect(run(...command)).toMatchObject({ status: 2, stderr: expect.stringContaining("has lost the shard") });
});

it("weighs an exploring model's choices by their outcome", () => {
  const { json, path } = project();
  const bots = Array(2).fill("learned+exploration=0.2");
  json(...collecting("data", ...bots, "--games", "2", "--method", "advantage", "--actions", "tactics"));
  const { weights, probabilities } = rowsIn(path("data"));
  expect([weights.some((weight) => weight > 0), weights.some((weight) => weight < 0)]).toEqual([true, true]);
  expect(Math.min(...probabilities)).toBeGreaterThan(0.2 / 14 - 1e-6);
  expect(Math.min(...probabilities)).toBeLessThan(0.5);
});

it("stops a game at --max-turns, and takes the seat that is ahead for its winner", () => {
  const { json, path, write } = project();
  const flags = ["--games", "2", "--max-turns", "25", "--size", "384x256", "--workers", "1", ...ANY_WINNER];
  write(
    "idle.ts",
    'import { defineBot } from "halyard/halite2"; export default defineBot({ name: "idle", play() {} });',
  );
  const { bots } = json(
    "learn",
    "collect",
    "halite2",
    "learned+rule=3",
    "idle.ts",
    "--out",
    "data",
    ...flags,
  );
  expect(bots.map(({ meanRank }) => meanRank)).toEqual([1, 2]);
  expect(new Set(rowsIn(path("data")).actions)).toEqual(new Set([2]));
  const results = readdirSync(path("data")).find((name) => name.endsWith(".jsonl"));
  expect(readFileSync(path(`data/${results}`), "utf8").match(/"turns":\d+,"orders"/g)).toEqual(
    Array(2).fill('"turns":25,"orders"'),
  );
});

it("imitates a folder of replays, counts a copy once and names what it skips", () => {
  const { json, run, path, write } = project();
  mkdirSync(path("games/more"), { recursive: true });
  json("play", "halite2", "settler", "settler", "--seed", "3", "--replay", "games/a.hlt", ...SMALL);
  writeFileSync(path("games/more/copy.HLT"), readFileSync(path("games/a.hlt")));
  writeFileSync(path("games/broken.hlt"), gzipSync("{"));
  const report = json(
    "learn",
    "collect",
    "halite2",
    "--replays",
    "games",
    "--out",
    "data",
    "--preset",
    "quick",
  );
  expect(report).toMatchObject({ games: 1, keptGames: 1, skipped: [expect.stringContaining("broken.hlt")] });
  // While there is room, a settler heads only for its own and unowned planets.
  const actions = rowsIn(path("data")).actions.slice(0, 50);
  expect(actions.filter((action) => action < 6).length / actions.length).toBeGreaterThan(0.85);

  mkdirSync(path("none"));
  write("none/x.hlt", "");
  expect(run("learn", "collect", "halite2", "--replays", "none", "--out", "data2").stderr).toContain(
    "x.hlt: is empty",
  );
});

it("promotes only what compare accepts, and retraces a finished loop", () => {
  const { json, run, read, path } = project();
  const looping = (out, ...more) => [
    "learn",
    "loop",
    "halite2",
    "--preset",
    "quick",
    "--out",
    out,
    "--games",
    "3",
    ...SMALL,
    ...more,
  ];
  const teachers = ["learned+rule=9", "learned+rule=9"];
  const won = json(...looping("won", ...teachers));
  expect(won.rounds).toMatchObject([{ promoted: true, trial: { sprt: { accepted: "H1" } } }]);
  expect(read("won/model.json")).toBe(read(won.rounds[0].candidate));
  expect(json(...looping("won", ...teachers))).toEqual(won);
  expect(run(...looping("won", ...teachers, "--seed", "2")).stderr).toContain("differs in its seed");

  const practice = looping(
    "unproven",
    "--start",
    "won/model.json",
    "--trial-games",
    "2",
    "--games",
    "1",
    "--steps",
    "2",
    ...SHORT,
  );
  const unproven = json(...practice);
  expect(readdirSync(path("unproven/round-1")).filter((name) => name.startsWith("data"))).toEqual([]);
  expect(json(...practice)).toEqual(unproven);
  expect(unproven.rounds).toMatchObject([{ promoted: false }]);
  expect(read(unproven.rounds[0].candidate)).not.toBe(read("won/model.json"));
  expect(read("unproven/model.json")).toBe(read("won/model.json"));
});

it("packs learned with another model, which then needs no file", () => {
  const { json, path, read } = project();
  writeModel(path("other.json"), randomModel(signatureOf({ actions: "plans", listLength: 2 }), [8], 1));
  const { weights } = JSON.parse(read("other.json")).layers[0];
  expect(json("pack", "halite2", "learned+model=other.json", "--out", "bot.js").ok).toBe(true);
  expect(read("bot.js")).toContain(weights);
});

it("refuses misfits and bad input by name", () => {
  const { run, path, write } = project();
  writeModel(
    path("misfit.json"),
    randomModel({ ...CLASSIC, features: { name: "pixels", width: 60 } }, [4], 1),
  );
  writeModel(path("fit.json"), randomModel(CLASSIC, [4], 1));
  write("a_input.vec", `[${Array(60).fill(1)}]\n`.repeat(2));
  write("a_out.vec", "[1,0,0]\n");
  const misfit =
    /misfit\.json: the model has the features "pixels" \(60 wide\), but the features "halite2-classic"/;
  const cases = [
    [["play", "halite2", "learned+model=misfit.json", "settler"], misfit],
    [["learn", "evaluate", "halite2", "misfit.json"], misfit],
    [["play", "halite2", "settler+model=fit.json", "settler"], /settler imports no model\.json/],
    [["learn", "collect", "ants", "--out", "data", "--actions", "plans"], /leave out --actions/],
    [collecting("data", "--actions", "moves"), /plans, targets or tactics, not "moves"/],
    [collecting("data", "explorer"), /2 or 4 bots, not 1/],
    [["learn", "loop", "halite2", "--out", "data", "--exploration", "5"], /--exploration.*from 0 to 1/],
    [
      ["learn", "loop", "halite2", "--out", "data", "--start", "fit.json", "--actions", "targets"],
      /fit\.json: the model has/,
    ],
    [
      ["learn", "train", "halite2", "data", "--out", "m.json", "--dropout", "1"],
      /--dropout.*from 0 to below 1/,
    ],
    [
      ["learn", "export", "halite2", "fit.json", "--out", "fit.json"],
      /fit\.json: is an input of this command/,
    ],
    [["learn", "import", "halite2", "a_out.vec", "--out", "text"], /a_input\.vec.*2/],
  ];
  for (const [args, message] of cases)
    expect(run(...args)).toMatchObject({ status: 2, stderr: expect.stringMatching(message) });
  expect(readdirSync(path("."))).not.toContain("data");
});

it("ships a model under 1 MB that beats explorer, and the raid that it practised against", () => {
  expect(statSync("bots/halite2/learned/model.json").size).toBeLessThan(1e6);
  const scoreAgainst = (rival, games) =>
    project().json(
      ...`compare halite2 learned ${rival} --games ${games} --seed 1 --losses 0 --no-time-limits`.split(" "),
    ).score;
  expect(scoreAgainst("explorer", 10)).toBeGreaterThanOrEqual(0.8);
  expect(scoreAgainst("learned+rule=8", 40)).toBeGreaterThan(0.6);
});

it("imports PyTorch's ONNX as a model that plays, packs and is evaluated", () => {
  const { json, run, path, read } = project();
  const onnx = join(import.meta.dirname, "../network/onnx/dense-dynamo.onnx");
  const importing = ["learn", "import", "halite2", onnx, "--out"];
  expect(json(...importing, "m.json", "--actions", "plans")).toMatchObject({
    signature: CLASSIC,
    shape: [60],
    outputs: ["logits", "value"],
  });
  json("pack", "halite2", "learned+model=m.json", "--out", "imported.js");
  json("pack", "halite2", "learned", "--out", "bundled.js");
  expect([read("imported.js"), read("bundled.js")].map((code) => code.includes("LeakyRelu"))).toEqual([
    true,
    false,
  ]);
  const { pairings } = json(
    ...[
      "learn",
      "evaluate",
      "halite2",
      "m.json",
      "--against",
      "imported.js",
      "--games",
      "2",
      "--no-baselines",
    ],
    ...SHORT,
    ...SMALL,
  );
  expect(pairings).toMatchObject([{ games: 2, score: 0.5 }]);

  json(...importing, "nameless.json");
  const refused = run("play", "halite2", "learned+model=nameless.json", "explorer");
  expect([refused.status, refused.stderr]).toEqual([
    2,
    expect.stringContaining("without naming its features"),
  ]);
  writeFileSync(path("notes.json"), "{}");
  expect(run(...importing, "notes.json").status).toBe(2);
  expect(read("notes.json")).toBe("{}");
});

import { readdirSync, readFileSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { Random } from "../../src/core/random.js";
import { BatchReader } from "../../src/dataset/batches.js";
import { type Dataset, openDataset } from "../../src/dataset/dataset.js";
import { DatasetWriter } from "../../src/dataset/dataset-writer.js";
import { holdOutGames } from "../../src/dataset/hold-out.js";
import { findVecPairs, importVecPair } from "../../src/dataset/vec-import.js";
import { exportVec } from "../../src/learn/export/vec.js";
import { datasetOf, folder, noise, signatureOf, TOY } from "./support.js";

const ROW = { features: [1, 2], actions: [1] };
const gamesOf = ({ shards }: Dataset) => shards.map(({ game }) => game);
const rowsOf = (dataset: Dataset) => [...new BatchReader(dataset).batches(1e4)][0];

async function importFolder(source: string) {
  const target = folder();
  for (const pair of findVecPairs([source])) await importVecPair(pair, new DatasetWriter(target, TOY));
  return openDataset(target);
}

function importFiles(files: Record<string, string | Buffer>) {
  const source = folder();
  for (const [name, content] of Object.entries(files)) writeFileSync(join(source, name), content);
  return importFolder(source);
}

test("every column reads back", () => {
  const rows = {
    features: [1, 2, 3, 4],
    actions: [0, 2],
    masks: [1, 6],
    weights: [-2, 0.5],
    probabilities: [1, 0.25],
  };
  const stored = Object.entries(rowsOf(datasetOf(1, () => rows)));
  expect(Object.fromEntries(stored.map(([name, column]) => [name, [...column]]))).toEqual(rows);
});

test("a shuffled pass through a small window gives each row once, and mixes the games", () => {
  const dataset = datasetOf(20, (_, game) => ({
    features: Array.from({ length: 501 }, (_, row) => [game, row]).flat(),
    actions: new Uint8Array(501),
  }));
  const batches = [...new BatchReader(dataset, 50_000).batches(128, new Random(1))];
  const seen = batches.flatMap(({ features, actions }) =>
    Array.from(actions, (_, row) => features[2 * row] * 501 + features[2 * row + 1]),
  );
  expect(seen.toSorted((left, right) => left - right)).toEqual([...Array(20 * 501).keys()]);
  expect(new Set(seen.slice(0, 128).map((row) => Math.floor(row / 501))).size).toBeGreaterThan(17);
});

test("held-out games stay held out as a dataset grows, and neither side is empty", () => {
  const all = datasetOf(100, () => ROW);
  const first = (count: number) => holdOutGames({ ...all, shards: all.shards.slice(0, count) }, 0.2);
  const heldOut = gamesOf(first(100).heldOut);
  expect(heldOut).toEqual(expect.arrayContaining(gamesOf(first(50).heldOut)));
  expect([...heldOut, ...gamesOf(first(100).training)].sort()).toEqual(gamesOf(all));
  expect(Math.abs(heldOut.length - 20)).toBeLessThan(10);
  expect([1, 2].map((count) => first(count).heldOut.shards.length)).toEqual([0, 1]);
});

test("a game is seen only once it is whole, and a new writer knows the finished ones", async () => {
  const path = folder();
  const writer = new DatasetWriter(path, TOY);
  writer.add("../a", ROW);
  writer.add("dropped", { features: [], actions: [] });
  async function* halfAGame() {
    yield ROW;
    expect(Object.fromEntries(new DatasetWriter(path, TOY).games)).toEqual({ "../a": 1, dropped: 0 });
    throw new Error("stopped");
  }
  await expect(writer.addStream("b", halfAGame())).rejects.toThrow("stopped");
  expect(readdirSync(path)).toHaveLength(2);
  expect(() => new DatasetWriter(path, signatureOf(3, 3))).toThrow("2 wide");
});

test.each([
  [{ features: [1] }, "1 actions need 2 features, not 1"],
  [{ features: [1, Number.NaN] }, "row 1: feature 1 is NaN"],
  [{ actions: [3] }, "there is no action 3"],
  [{ actions: [0.5] }, "there is no action 0.5"],
  [{ masks: [5] }, "mask does not allow"],
  [{ probabilities: [0] }, "probability is 0"],
])("rows with %j are refused", (change, message) => {
  expect(() => datasetOf(1, () => ({ ...ROW, ...change }))).toThrow(message);
});

test("a cut or newer shard is refused by name", () => {
  const { path } = datasetOf(1, () => ROW).shards[0];
  const bytes = readFileSync(path, "latin1");
  truncateSync(path, bytes.length - 24);
  expect(() => openDataset(join(path, ".."))).toThrow(`${path}: is damaged or cut short`);
  writeFileSync(path, bytes.replace('"version":1', '"version":2'), "latin1");
  expect(() => openDataset(join(path, ".."))).toThrow("shard file of version 2, which is newer");
});

test("export and import keep every bit of the rows with a positive weight", async () => {
  const features = noise(2 * 1501, new Random(1)).map((value) => value ** 9 * 1e6);
  const actions = Uint32Array.from({ length: 1501 }, (_, row) => row % 3);
  const weights = new Float32Array(1501).fill(1).fill(-1, 1500);
  const target = folder();
  const dataset = datasetOf(1, () => ({ features, actions, weights }));
  expect(await exportVec(dataset, target)).toEqual({ games: 1, rows: 1500, rowsLeftOut: 1 });
  const rows = rowsOf(await importFolder(target));
  expect([rows.features, rows.actions]).toEqual([features.slice(0, 3000), actions.slice(0, 1500)]);
});

test("files as people save them give the same game as clean ones", async () => {
  const clean = await importFiles({
    "c1_input.vec": "[1, 2]\n[-99, 1e-05]\n",
    "c1_out.vec": "[1, 0, 0]\n[0, 0, 1]\n",
  });
  const messy = await importFiles({
    "c1_INPUT.vec.gz": gzipSync("\uFEFF[1.0,2]\r\n\r\n [ -99 , 0.00001 ]"),
    "c1_out.VEC": "\uFEFF\r\n[1. 0. 0.]\r\n[0, 0, 1]\r\n \r\n",
  });
  expect([gamesOf(messy), rowsOf(messy)]).toEqual([gamesOf(clean), rowsOf(clean)]);
  expect([...rowsOf(clean).actions]).toEqual([0, 2]);
});

test.each([
  ["train.in", "train.out", "[1, 2]\n[-9, 0.5]\n"],
  ["TRAIN.IN", "TRAIN.OUT", "1\t2\r-9\t0.5\r"],
  ["a-input.csv", "a-output.csv", '1,2,\r\n,,\r\n"-9","0.5"'],
  ["inputs.txt", "outputs.txt", "1; 2\n(-9, np.float64(0.5))"],
  ["a.in.tsv", "a.out.tsv", "[ 1.\n  2. ]\n[-9.\t5e-1]"],
])("rows are read from %s and %s", async (input, out, text) => {
  const others = { "nohup.out": "Started\n", "requirements.in": "numpy\n" };
  const rows = rowsOf(await importFiles({ [input]: text, [out]: "1\t0\t0\n0 0 1\n", ...others }));
  expect([[...rows.features], [...rows.actions]]).toEqual([
    [1, 2, -9, 0.5],
    [0, 2],
  ]);
});

test.each([
  ["1\tInfinity", "[1, 0, 0]", '"Infinity" is not a finite number'],
  ["1 1e39", "[1, 0, 0]", '"1e39" is not a finite number'],
  ["1,5;2", "[1, 0, 0]", "line 1: has a decimal comma"],
  [Buffer.from("\ufeff1 2", "utf16le"), "[1, 0, 0]", "is not text in UTF-8"],
  ["[1, 2]\n\n[3, 4]", "[1, 0, 0]", "a_input.vec: line 3: has no partner"],
  ["[1, 2]", "[1, 0, 0]\n[1, 0, 0]", "a_out.vec: line 2: has no partner"],
  ["[1, 2, 3]", "[1, 0, 0]", "line 1: expected 2 numbers, found 3"],
  ["[1, nan]", "[1, 0, 0]", 'line 1: "nan" is not a finite number'],
  ["[1,,2]", "[1, 0, 0]", 'line 1: "" is not a finite number'],
  ["[1, 2", "[1, 0, 0]", "line 1: expected a list"],
  ["[1, 2]", "[1, 1, 0]", "a_out.vec: line 1: expected a single 1"],
  [gzipSync("[1, 2]").subarray(0, 14), "[1, 0, 0]", "a_input.vec: its gzip data is damaged"],
])("bad pair %# is refused", async (input, out, message) => {
  await expect(importFiles({ "a_input.vec": input, "a_out.vec": out })).rejects.toThrow(message);
});

test("a file without its partner is named", async () => {
  await expect(importFiles({ "a_input.vec": "" })).rejects.toThrow("a_input.vec has no a_out.vec");
  await expect(importFiles({ "train.out": "[1, 0, 0]" })).rejects.toThrow("train.out has no train.in");
});

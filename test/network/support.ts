import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { onTestFinished } from "vitest";
import { Random } from "../../src/core/random.js";
import { openDataset } from "../../src/dataset/dataset.js";
import { DatasetWriter } from "../../src/dataset/dataset-writer.js";
import type { Rows } from "../../src/dataset/rows.js";
import { randomModel } from "../../src/network/model.js";

export const signatureOf = (width: number, count: number) => ({
  features: { name: "toy", width },
  actions: { name: "picks", count },
});
export const TOY = signatureOf(2, 3);

export function folder() {
  const path = mkdtempSync(join(tmpdir(), "halyard-network-"));
  onTestFinished(() => rmSync(path, { recursive: true }));
  return path;
}

export const noise = (length: number, random: Random) =>
  new Float32Array(length).map(() => random.between(-1, 1));

/** Unlike an untrained one, it has biases and a normalisation that matter. */
export function busyModel(width: number, hidden: number[], count: number, seed = 1) {
  const random = new Random(seed);
  const model = randomModel(signatureOf(width, count), hidden, seed);
  const layers = model.layers.map((layer) => ({ ...layer, biases: noise(layer.outputs, random) }));
  return { ...model, layers, mean: noise(width, random), scale: noise(width, random) };
}

export function datasetOf(games: number, makeRows: (random: Random, game: number) => Rows, signature = TOY) {
  const path = folder();
  const writer = new DatasetWriter(path, signature);
  for (let game = 0; game < games; game++) writer.add(`game ${game}`, makeRows(new Random(game), game));
  return openDataset(path);
}

import { join } from "node:path";
import { expect, test } from "vitest";
import type { Random } from "../../src/core/random.js";
import { plotHistory } from "../../src/learn/training/plot.js";
import { train } from "../../src/learn/training/train.js";
import { densePolicy } from "../../src/network/load-model.js";
import type { Model } from "../../src/network/model.js";
import { busyModel, datasetOf, folder } from "./support.js";

const SMALL = { hidden: [24, 24], epochs: 4, learningRate: 0.01 };
const times = <T>(length: number, make: (index: number) => T) =>
  Array.from({ length }, (_, index) => make(index));
const chancesOf = (model: Model) =>
  densePolicy(model).probabilities({ backend: "wasm" }, new Float32Array(2));
const sameFeatures = (actions: number[]) => ({ features: new Float32Array(actions.length * 2), actions });

/** Exclusive or, on features of very different sizes. */
function quadrants(random: Random) {
  const points = times(300, () => [random.between(9000, 11000), random.between(-0.01, 0.01)]);
  return { features: points.flat(), actions: points.map(([x, y]) => Number(x > 10000 !== y > 0)) };
}

test("it learns what no linear model can, reports progress and plots it", async () => {
  const shares: number[] = [];
  const { history, games } = await train(datasetOf(20, quadrants), {
    ...SMALL,
    onProgress: ({ rowsDone, rowsInAll }) => shares.push(rowsDone / rowsInAll),
  });
  expect(history[3].heldOut?.accuracy).toBeGreaterThan(0.95);
  expect(history[3].rows).toBe(games.training * 300);
  expect(shares).toEqual(shares.toSorted((left, right) => left - right));
  expect(shares.at(-1)).toBe(1);
  expect(plotHistory(history)).toContain("held-out games");
  expect(plotHistory(history.slice(0, 1))).not.toMatch(/NaN|Infinity/);
});

test("a resumed run ends with the same bits, and another run's checkpoint is refused", async () => {
  const dataset = datasetOf(5, quadrants);
  const checkpoint = join(folder(), "checkpoint.json");
  const stop = ({ epoch }: { epoch: number }) => {
    if (epoch === 3) throw new Error("stopped");
  };
  await expect(train(dataset, { ...SMALL, checkpoint, onProgress: stop })).rejects.toThrow("stopped");
  const epochs: number[] = [];
  const resumed = await train(dataset, { ...SMALL, checkpoint, onEpoch: ({ epoch }) => epochs.push(epoch) });
  expect(epochs).toEqual([3, 4]);
  expect(resumed).toEqual(await train(dataset, SMALL));
  expect(resumed.model).not.toEqual((await train(dataset, { ...SMALL, seed: 2 })).model);
  await expect(train(dataset, { ...SMALL, checkpoint, seed: 2 })).rejects.toThrow("differs in its seed");
  await expect(train(datasetOf(4, quadrants), { ...SMALL, checkpoint })).rejects.toThrow(
    "differs in its dataset",
  );
});

test("balancing gives a rare action an equal chance", async () => {
  const dataset = datasetOf(10, () => sameFeatures(times(500, (row) => Number(row % 10 === 0))));
  const options = { hidden: [], epochs: 10, learningRate: 0.1, learningRateDecay: 0.7 };
  expect(chancesOf((await train(dataset, options)).model)[1]).toBeCloseTo(0.5, 1);
  expect(chancesOf((await train(dataset, { ...options, balance: false })).model)[1]).toBeCloseTo(0.1, 1);
});

test("the clipped objective moves a model towards the advantage, and only so far", async () => {
  const actions = times(600, (row) => row % 3);
  const dataset = datasetOf(5, () => ({
    ...sameFeatures(actions),
    weights: actions.map((action) => (action === 2 ? 1 : -0.5)),
    probabilities: actions.map(() => 1 / 3),
  }));
  const plain = busyModel(2, [], 3);
  const start = {
    ...plain,
    layers: [{ ...plain.layers[0], weights: new Float32Array(6), biases: new Float32Array(3) }],
  };
  const { model } = await train(dataset, {
    start,
    objective: "clipped",
    balance: false,
    learningRate: 0.003,
  });
  expect(model.mean).toEqual(start.mean);
  expect(chancesOf(model)[2]).toBeGreaterThan(0.39);
  expect(chancesOf(model)[2]).toBeLessThan(0.52);
});

test("bad settings, empty data and divergence are reported", async () => {
  const dataset = datasetOf(1, quadrants);
  await expect(train(dataset, { dropout: 1 })).rejects.toThrow("dropout:");
  await expect(train(dataset, { start: busyModel(3, [], 3) })).rejects.toThrow("3 wide");
  await expect(train(dataset, { ...SMALL, learningRate: 1e38 })).rejects.toThrow("diverged");
  await expect(train(datasetOf(1, () => sameFeatures([])))).rejects.toThrow("no rows");
});

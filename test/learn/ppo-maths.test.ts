import { expect, test } from "vitest";
import { Random } from "../../src/core/random.js";
import { estimateAdvantages, type Moment } from "../../src/learn/ppo/advantages.js";
import { PolicyLoss, ValueLoss } from "../../src/learn/ppo/losses.js";
import { samplesFor } from "../../src/learn/ppo/samples.js";
import { Learner } from "../../src/learn/training/learner.js";
import { loadModel } from "../../src/network/load-model.js";
import { type Model, randomModel } from "../../src/network/model.js";
import { makeModelDocument } from "../../src/network/model-document.js";
import { busyModel, noise } from "../network/support.js";

const ROWS = 50;
const WIDTH = 10;
const SETTINGS = { clip: 0.2, entropyBonus: 0.3, anchor: 0.7 };
const random = new Random(5);
const sum = (values: number[]) => values.reduce((total, value) => total + value, 0);
const allowed = (row: number) => (row % 2 ? [0, 1, 3] : [0, 1, 2, 3]);
const samples = {
  features: noise(ROWS * WIDTH, random),
  masks: new Uint32Array(ROWS).map((_, row) => sum(allowed(row).map((action) => 1 << action))),
  actions: new Uint8Array(ROWS).map((_, row) => random.pick(allowed(row))),
  logChances: new Float32Array(ROWS).map(() => Math.log(random.between(0.15, 0.45))),
  advantages: noise(ROWS, random),
  returns: noise(2 * ROWS, random),
};
const anchor = new Float32Array(4 * ROWS).map((_, at) =>
  allowed(at >> 2).includes(at % 4) ? 1 / allowed(at >> 2).length : 0,
);
const batch = { ...samples, rows: new Int32Array(ROWS).map((_, row) => row) };
const signature = {
  features: { name: "toy", width: WIDTH, perAction: 2 },
  actions: { name: "picks", count: 4 },
};
const scorer = { ...randomModel(signature, [5], 1), mean: noise(4, random), scale: noise(4, random) };

type Layers = { weights: number[]; biases: number[] }[];
const layersOf = (model: Model) =>
  model.layers.map((one) => ({ weights: [...one.weights], biases: [...one.biases] }));

/** In f64, which allows a step too small to cross a kink. */
function outputsOf(model: Model, layers: Layers, row: number) {
  const run = (features: number[]) =>
    layers.reduce(
      (inputs, { weights, biases }, index) =>
        biases.map(
          (bias, unit) =>
            bias +
            sum(
              inputs.map(
                (value, at) => (index && value < 0 ? 0 : value) * weights[at * biases.length + unit],
              ),
            ),
        ),
      features.map((feature, column) => (feature - model.mean[column]) * model.scale[column]),
    );
  const own = [...samples.features.subarray(row * WIDTH, (row + 1) * WIDTH)];
  if (!model.features.perAction) return run(own);
  return [2, 4, 6, 8].flatMap((start) => run([own[0], own[1], own[start], own[start + 1]]));
}

function chancesOf(logits: number[], row: number) {
  const odds = logits.map((logit, action) => (allowed(row).includes(action) ? Math.exp(logit) : 0));
  return odds.map((odd) => odd / sum(odds));
}

function policyLoss(logits: number[], row: number) {
  const chances = chancesOf(logits, row);
  const ratio = chances[samples.actions[row]] / Math.exp(samples.logChances[row]);
  const gains = [ratio, Math.min(Math.max(ratio, 0.8), 1.2)].map((one) => one * samples.advantages[row]);
  const entropy = -sum(allowed(row).map((action) => chances[action] * Math.log(chances[action])));
  const kl = sum(
    allowed(row).map(
      (action) => anchor[4 * row + action] * Math.log(anchor[4 * row + action] / chances[action]),
    ),
  );
  return 0.7 * kl - Math.min(...gains) - 0.3 * entropy;
}

const valueLoss = (values: number[], row: number) =>
  sum(values.map((value, head) => (value - samples.returns[2 * row + head] / 3) ** 2 / 2));

test.each([
  ["a policy", busyModel(WIDTH, [5], 4), new PolicyLoss(samples, anchor, 4, SETTINGS), policyLoss],
  ["a scorer of each action", scorer, new PolicyLoss(samples, anchor, 4, SETTINGS), policyLoss],
  ["the value", busyModel(WIDTH, [5], 2), new ValueLoss(samples.returns, 3), valueLoss],
])("every gradient of %s matches finite differences", (_name, model, loss, rowLoss) => {
  const learner = new Learner(model, ROWS);
  learner.backpropagate(batch, loss, 0, 0);
  const gradient = learner.currentGradient();
  const layers = layersOf(model);
  const exact = () => sum([...batch.rows].map((row) => rowLoss(outputsOf(model, layers, row), row)));
  const before = exact();
  expect(loss.loss).toBeCloseTo(before, 4);
  for (const [index, layer] of layers.entries()) {
    for (const part of ["weights", "biases"] as const) {
      for (const [place, value] of layer[part].entries()) {
        layer[part][place] = value + 1e-7;
        expect(gradient[index][part][place]).toBeCloseTo((exact() - before) / 1e-7, 4);
        layer[part][place] = value;
      }
    }
  }
});

test("a scorer of each action plays from its file alike on both backends, and fits only its own features", () => {
  const document = makeModelDocument(scorer);
  const [wasm, ts] = (["wasm", "ts"] as const).map((backend) =>
    loadModel(document, signature).probabilities({ backend }, samples.features, samples.masks),
  );
  expect(ts).toEqual(wasm);
  const expected = [...batch.rows].flatMap((row) => chancesOf(outputsOf(scorer, layersOf(scorer), row), row));
  expect([...wasm]).toEqual(expected.map((chance) => expect.closeTo(chance, 5)));
  expect(() => loadModel(document, { ...signature, features: { name: "toy", width: WIDTH } })).toThrow(
    "(10 wide, with 2 for each action), but",
  );
});

const NONE = new Float32Array();

function moment(values: number[][], reward: number, own?: number[], heirs: number[] = []): Moment {
  const kept = { ...samplesFor(NONE, values.length), places: Int32Array.from(values.keys()) };
  const units = own && { rewards: Float32Array.from(own), heirs: Int32Array.from(heirs) };
  return { values: Float32Array.from(values.flat()), kept, reward, units };
}

const HALVES = { discount: 0.5, lambda: 0.5 };

test("a seat's units share its advantage, across turns without rows and from the value at a cut-off", () => {
  const moments = [
    moment(
      [
        [1, 0],
        [3, 0],
      ],
      1,
    ),
    moment([], 2),
    moment([[4, 0]], 4),
  ];
  // The last returns 4 + 16 / 2, which blends with its value to 8. The turn before is then worth 2 + 8 / 2.
  expect([...estimateAdvantages(moments, Float32Array.of(16, 0), NONE, HALVES).advantages]).toEqual([
    2, 2, 8,
  ]);
});

test("a unit's own return follows it to its next row, and ends with it", () => {
  const moments = [
    moment(
      [
        [0, 1],
        [0, 2],
      ],
      1,
      [10, 20],
      [1, -1],
    ),
    moment(
      [
        [2, 0],
        [6, 4],
      ],
      2,
      [0, 8],
      [-1, -1],
    ),
  ];
  const { returns, advantages } = estimateAdvantages(moments, NONE, NONE, HALVES);
  expect([...returns]).toEqual([1 + 4 / 2, 10 + 6 / 2, 1 + 3 / 2, 20, 2, 0, 2, 8]);
  expect([...advantages]).toEqual([15, 20.5, 0, 0]);
});

import { expect, test } from "vitest";
import { Random } from "../../src/core/random.js";
import { Learner } from "../../src/learn/training/learner.js";
import { Objective, type ObjectiveSettings } from "../../src/learn/training/objective.js";
import { busyModel, noise } from "./support.js";

const ROWS = 140;
const FACTORS = [1, 2, 0.5, 1];
const random = new Random(3);
const model = busyModel(5, [17, 6], 4);
const batch = {
  features: noise(ROWS * 5, random),
  actions: new Uint32Array(ROWS).map((_, row) => row % 3),
  masks: new Uint32Array(ROWS).map((_, row) => (row % 2 ? 7 : 15)),
  weights: noise(ROWS, random),
  probabilities: new Float32Array(ROWS).map(() => random.between(0.1, 0.6)),
};
const sum = (values: number[]) => values.reduce((total, value) => total + value, 0);

function backpropagate(settings: ObjectiveSettings, dropout: number, layers = model.layers) {
  const learner = new Learner({ ...model, layers }, ROWS);
  const objective = new Objective(settings, FACTORS);
  learner.backpropagate(batch, objective, dropout, 7);
  return { loss: objective.scores.loss * ROWS, gradient: learner.currentGradient() };
}

/** The textbook's loss in f64, which allows a step too small to cross a ReLU's kink. */
function rowLoss(
  layers: { weights: number[]; biases: number[] }[],
  row: number,
  settings: ObjectiveSettings,
) {
  let values = [...model.mean].map(
    (mean, column) => (batch.features[row * 5 + column] - mean) * model.scale[column],
  );
  for (const [index, { weights, biases }] of layers.entries()) {
    const inputs = index === 0 ? values : values.map((value) => Math.max(value, 0));
    values = biases.map(
      (bias, unit) => bias + sum(inputs.map((value, at) => value * weights[at * biases.length + unit])),
    );
  }
  const odds = values.filter((_, action) => batch.masks[row] & (1 << action)).map(Math.exp);
  const chances = odds.map((odd) => odd / sum(odds));
  const action = batch.actions[row];
  const weight = batch.weights[row] * FACTORS[action];
  const ratio = chances[action] / batch.probabilities[row];
  const clipped = Math.min(
    weight * ratio,
    weight * Math.min(Math.max(ratio, 1 - settings.clip), 1 + settings.clip),
  );
  const gain = settings.objective === "clipped" ? clipped : weight * Math.log(chances[action]);
  return settings.entropyBonus * sum(chances.map((chance) => chance * Math.log(chance))) - gain;
}

test.each(["likelihood", "clipped"] as const)(
  "every gradient of %s matches finite differences",
  (objective) => {
    const settings = { objective, clip: 0.2, entropyBonus: 0.3 };
    const layers = model.layers.map(({ weights, biases }) => ({
      weights: [...weights],
      biases: [...biases],
    }));
    const exactLoss = () => sum(Array.from(batch.actions, (_, row) => rowLoss(layers, row, settings)));
    const { loss, gradient } = backpropagate(settings, 0);
    const before = exactLoss();
    expect(loss).toBeCloseTo(before, 4);
    for (const [index, layer] of layers.entries()) {
      for (const part of ["weights", "biases"] as const) {
        for (const [place, value] of layer[part].entries()) {
          layer[part][place] = value + 1e-7;
          expect(gradient[index][part][place]).toBeCloseTo((exactLoss() - before) / 1e-7, 4);
          layer[part][place] = value;
        }
      }
    }
  },
);

test.each([0, 1, 2])("with dropout, layer %d's gradient gives the loss's slope along it", (index) => {
  const settings = { objective: "likelihood", clip: 1, entropyBonus: 0 } as const;
  const { loss, gradient } = backpropagate(settings, 0.3);
  const slopes = gradient[index].weights;
  const length = Math.hypot(...slopes);
  const [above, below] = [1e-3, -1e-3].map((step) => {
    const weights = model.layers[index].weights.map(
      (weight, place) => weight + (step * slopes[place]) / length,
    );
    return backpropagate(settings, 0.3, model.layers.with(index, { ...model.layers[index], weights })).loss;
  });
  expect((above - below) / 2e-3 / length).toBeCloseTo(1, 2);
  expect(loss).not.toBe(backpropagate(settings, 0).loss);
});

test("Adam's first step moves each weight by the learning rate, against its gradient", () => {
  const linear = busyModel(2, [], 3);
  const learner = new Learner(linear, 1);
  const one = Float32Array.of(1);
  const row = { features: Float32Array.of(5, 5), actions: Uint32Array.of(1), masks: Uint32Array.of(7) };
  const objective = new Objective({ objective: "likelihood", clip: 1, entropyBonus: 0 }, [1, 1, 1]);
  learner.backpropagate({ ...row, weights: one, probabilities: one }, objective, 0, 1);
  learner.update(0.01);
  for (const [action, bias] of learner.currentModel().layers[0].biases.entries())
    expect(bias - linear.layers[0].biases[action]).toBeCloseTo(action === 1 ? 0.01 : -0.01, 5);
});

test("both backends train to the same bits", () => {
  const [wasm, ts] = (["wasm", "ts"] as const).map((backend) => {
    const learner = new Learner(model, ROWS, backend);
    for (let step = 0; step < 3; step++) {
      learner.backpropagate(
        batch,
        new Objective({ objective: "likelihood", clip: 1, entropyBonus: 0 }, FACTORS),
        0.3,
        7,
      );
      learner.update(0.01);
    }
    return [learner.currentModel().layers, learner.moments.slice()];
  });
  expect(ts).toEqual(wasm);
  expect(ts[0]).not.toEqual(model.layers);
});

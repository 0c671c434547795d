import { dot } from "../core/dot.js";
import { scoresOf, softmax, sumRows } from "../search/choice-model.js";
import type { Example } from "./examples.js";

const MAX_ITERATIONS = 300;
const HISTORY = 10;
/** An iteration that gains less than this share of the loss is the last. */
const TOLERANCE = 1e-7;
/** Armijo's condition: a step must gain this share of what the slope promised. */
const SUFFICIENT_DECREASE = 1e-4;
const SHORTEST_STEP = 1e-10;

interface Position {
  readonly weights: Float64Array;
  readonly loss: number;
  readonly gradient: Float64Array;
}

/** One step, and what it did to the gradient. */
interface Secant {
  readonly step: Float64Array;
  readonly change: Float64Array;
  readonly curvature: number;
}

/** The weights that minimise the summed log loss plus `l2` times half their squares, by L-BFGS. It is convex. */
export function train(examples: readonly Example[], weightCount: number, l2: number): Float64Array {
  const scales = inverseCurvatures(examples, weightCount, l2);
  const history: Secant[] = [];
  let here = evaluate(examples, new Float64Array(weightCount), l2);
  for (let iteration = 0; iteration < MAX_ITERATIONS; iteration++) {
    const next = searchLine(examples, here, newtonStep(here.gradient, history, scales), l2);
    if (next === null) break;
    if (here.loss - next.loss <= TOLERANCE * next.loss) return next.weights;
    const step = plus(next.weights, -1, here.weights);
    const change = plus(next.gradient, -1, here.gradient);
    history.unshift({ step, change, curvature: dot(step, change) });
    history.splice(HISTORY);
    here = next;
  }
  return here.weights;
}

export function logLossOf(probability: number): number {
  return -Math.log(Math.max(probability, Number.MIN_VALUE));
}

function evaluate(examples: readonly Example[], weights: Float64Array, l2: number): Position {
  const gradient = weights.map((weight) => l2 * weight);
  const zeros = new Float64Array(weights.length);
  const add = (weight: number, slope: number): void => {
    gradient[weight] += slope;
  };
  let loss = dot(gradient, weights) / 2;
  for (const { rows, taken } of examples) {
    const slopes = softmax(scoresOf(weights, rows));
    loss += logLossOf(slopes[taken]);
    slopes[taken] -= 1;
    sumRows(rows, slopes, zeros, add);
  }
  return { weights, loss, gradient };
}

/** A preconditioner, without which rare features and small ones would take far more iterations than the rest. */
function inverseCurvatures(examples: readonly Example[], weightCount: number, l2: number): Float64Array {
  const sums = new Float64Array(weightCount).fill(l2);
  const zeros = new Float64Array(weightCount);
  const square = (value: number): number => value * value;
  for (const { rows } of examples) {
    const count = rows.starts.length - 1;
    const squares = {
      ...rows,
      values: Float64Array.from(rows.values).map(square),
      factors: rows.factors.map(square),
    };
    sumRows(squares, new Array<number>(count).fill(1 / count), zeros, (weight, total) => {
      sums[weight] += total;
    });
  }
  return sums.map((sum) => 1 / sum);
}

/** The gradient times the inverse of the Hessian that the history implies, which is newest first. */
function newtonStep(gradient: Float64Array, history: readonly Secant[], scales: Float64Array): Float64Array {
  const scaled = (vector: Float64Array): Float64Array => vector.map((value, index) => value * scales[index]);
  const solve = (vector: Float64Array, age: number): Float64Array => {
    if (age === history.length) {
      const gain = age === 0 ? 1 : history[0].curvature / dot(history[0].change, scaled(history[0].change));
      return scaled(vector).map((value) => gain * value);
    }
    const { step, change, curvature } = history[age];
    const along = dot(step, vector) / curvature;
    const older = solve(plus(vector, -along, change), age + 1);
    return plus(older, along - dot(change, older) / curvature, step);
  };
  return solve(gradient, 0);
}

function searchLine(
  examples: readonly Example[],
  from: Position,
  uphill: Float64Array,
  l2: number,
): Position | null {
  const promised = dot(from.gradient, uphill);
  for (let length = 1; length > SHORTEST_STEP && promised > 0; length /= 2) {
    const next = evaluate(examples, plus(from.weights, -length, uphill), l2);
    if (next.loss <= from.loss - SUFFICIENT_DECREASE * length * promised) return next;
  }
  return null;
}

function plus(first: Float64Array, factor: number, second: Float64Array): Float64Array {
  return first.map((value, index) => value + factor * second[index]);
}

import * as kinds from "#wasm/network/graph";
import { InputError } from "../../core/errors.js";
import type { Call, Operator, Operators } from "./call.js";
import { flatten } from "./moves.js";
import type { Operand, Plan } from "./plan.js";
import { integers, range, reshape, type Shape, type Tensor } from "./tensor.js";

const { ABS, ADD, DIVIDE, EQUAL, ERF, EXP, LESS, LOG, MAX, MIN, MULTIPLY, POWER } = kinds;
const { SIGMOID, SOFTPLUS, SQRT, SUBTRACT, TANH } = kinds;

/** The defaults and coefficients that ONNX's specification gives. */
const SELU_ALPHA = 1.6732632;
const SELU_GAMMA = 1.050701;
const GELU_CUBIC = 0.044715;
const EPSILON = 1e-5;

/** The operators that work value by value, and the reductions and normalisations built on them. */
export const ARITHMETIC: Operators = {
  Add: combining(ADD),
  Sub: combining(SUBTRACT),
  Mul: combining(MULTIPLY),
  Div: combining(DIVIDE),
  Max: combining(MAX),
  Min: combining(MIN),
  Pow: combining(POWER),
  Mod: remainder,
  Neg: (call, plan) => plan.combine(MULTIPLY, call.first, -1),
  Reciprocal: (call, plan) => plan.combine(DIVIDE, 1, call.first),
  Abs: transforming(ABS),
  Sqrt: transforming(SQRT),
  Exp: transforming(EXP),
  Log: transforming(LOG),
  Erf: transforming(ERF),

  Equal: combining(EQUAL),
  Less: combining(LESS),
  Greater: (call, plan) => plan.combine(LESS, call.input(1), call.first),
  LessOrEqual: (call, plan) => plan.combine(EQUAL, plan.combine(MIN, call.first, call.input(1)), call.first),
  GreaterOrEqual: (call, plan) =>
    plan.combine(EQUAL, plan.combine(MAX, call.first, call.input(1)), call.first),
  Not: (call, plan) => plan.combine(EQUAL, call.first, 0),
  And: combining(MIN),
  Or: combining(MAX),
  Where: (call, plan) => plan.choose(call.first, call.input(1), call.input(2)),

  Relu: (call, plan) => plan.combine(MAX, call.first, 0),
  LeakyRelu: (call, plan) => leaky(plan, call.first, call.number("alpha", 0.01)),
  PRelu: (call, plan) => leaky(plan, call.first, call.input(1)),
  Elu: (call, plan) => elu(plan, call.first, call.number("alpha", 1), 1),
  Celu: (call, plan) => elu(plan, call.first, call.number("alpha", 1), call.number("alpha", 1)),
  Selu: (call, plan) =>
    plan.combine(
      MULTIPLY,
      elu(plan, call.first, call.number("alpha", SELU_ALPHA), 1),
      call.number("gamma", SELU_GAMMA),
    ),
  Gelu: gelu,
  Tanh: transforming(TANH),
  Sigmoid: transforming(SIGMOID),
  Softplus: transforming(SOFTPLUS),
  Softsign: ({ first }, plan) =>
    plan.combine(DIVIDE, first, plan.combine(ADD, plan.transform(ABS, first), 1)),
  Mish: ({ first }, plan) =>
    plan.combine(MULTIPLY, first, plan.transform(TANH, plan.transform(SOFTPLUS, first))),
  Clip: (call, plan) => clip(plan, call.first, call.inputs[1] ?? -Infinity, call.inputs[2] ?? Infinity),
  HardSigmoid: (call, plan) =>
    clip(plan, affine(plan, call.first, call.number("alpha", 0.2), call.number("beta", 0.5)), 0, 1),
  HardSwish: ({ first }, plan) =>
    plan.combine(MULTIPLY, first, clip(plan, affine(plan, first, 1 / 6, 0.5), 0, 1)),
  Softmax: softmax,
  LogSoftmax: softmax,

  ReduceSum: reducing((plan, tensor, axes) => plan.reduce(ADD, tensor, axes)),
  ReduceProd: reducing((plan, tensor, axes) => plan.reduce(MULTIPLY, tensor, axes)),
  ReduceMax: reducing((plan, tensor, axes) => plan.reduce(MAX, tensor, axes)),
  ReduceMin: reducing((plan, tensor, axes) => plan.reduce(MIN, tensor, axes)),
  ReduceMean: reducing((plan, tensor, axes) => plan.mean(tensor, axes)),
  ReduceL2: reducing((plan, tensor, axes) =>
    plan.transform(SQRT, plan.reduce(ADD, square(plan, tensor), axes)),
  ),
  GlobalAveragePool: ({ first }, plan) => plan.mean(first, axesFrom(first, 2)),
  GlobalMaxPool: ({ first }, plan) => plan.reduce(MAX, first, axesFrom(first, 2)),

  BatchNormalization: batchNormalisation,
  InstanceNormalization: (call, plan) =>
    affine(plan, standardise(call, plan, call.first, 2, true), byChannel(call, 1), byChannel(call, 2)),
  GroupNormalization: groupNormalisation,
  LayerNormalization: (call, plan) =>
    affine(
      plan,
      standardise(call, plan, call.first, call.axis(-1), true),
      call.input(1),
      call.inputs[2] ?? 0,
    ),
  RMSNormalization: (call, plan) =>
    plan.combine(MULTIPLY, standardise(call, plan, call.first, call.axis(-1), false), call.input(1)),
};

function combining(kind: number): Operator {
  return (call, plan) =>
    call.all.reduce((left: Tensor, right: Tensor): Tensor => plan.combine(kind, left, right));
}

function transforming(kind: number): Operator {
  return (call, plan) => plan.transform(kind, call.first);
}

function reducing(reduce: (plan: Plan, tensor: Tensor, axes: Shape) => Tensor): Operator {
  return (call: Call, plan: Plan): Tensor => {
    const given = call.axes(1) ?? [];
    const axes = given.length > 0 || call.number("noop_with_empty_axes", 0) ? given : axesFrom(call.first, 0);
    const result = reduce(plan, call.first, axes);
    if (call.number("keepdims", 1)) return result;
    return reshape(
      result,
      result.shape.filter((_: number, axis: number): boolean => !axes.includes(axis)),
    );
  };
}

/** Exporters use it only on lengths and axes. It takes the divisor's sign. */
function remainder(call: Call): Tensor {
  call.option("fmod", 0);
  const [values, divisors] = [call.neededList("dividend", 0), call.neededList("divisor", 1)];
  if (divisors.length !== 1) throw new InputError("only one divisor is supported");
  const [divisor] = divisors;
  return reshape(
    integers(values.map((value) => value - divisor * Math.floor(value / divisor))),
    call.first.shape,
  );
}

function axesFrom({ shape }: Tensor, first: number): Shape {
  return range(shape.length - first, first);
}

function affine(plan: Plan, tensor: Tensor, factor: Operand, shift: Operand): Tensor {
  return plan.combine(ADD, plan.combine(MULTIPLY, tensor, factor), shift);
}

function square(plan: Plan, tensor: Tensor): Tensor {
  return plan.combine(MULTIPLY, tensor, tensor);
}

function clip(plan: Plan, tensor: Tensor, lowest: Operand, highest: Operand): Tensor {
  return plan.combine(MIN, plan.combine(MAX, tensor, lowest), highest);
}

function leaky(plan: Plan, tensor: Tensor, slope: Operand): Tensor {
  return affine(plan, plan.combine(MIN, tensor, 0), slope, plan.combine(MAX, tensor, 0));
}

function elu(plan: Plan, tensor: Tensor, depth: number, stretch: number): Tensor {
  const curve = plan.transform(EXP, plan.combine(DIVIDE, plan.combine(MIN, tensor, 0), stretch));
  return affine(plan, plan.combine(SUBTRACT, curve, 1), depth, plan.combine(MAX, tensor, 0));
}

function gelu(call: Call, plan: Plan): Tensor {
  const { first } = call;
  const isExact = call.option("approximate", "none", "tanh") === "none";
  const root = Math.sqrt(2 / Math.PI);
  const factor = isExact ? Math.SQRT1_2 : affine(plan, square(plan, first), root * GELU_CUBIC, root);
  const step = plan.transform(isExact ? ERF : TANH, plan.combine(MULTIPLY, first, factor));
  return plan.combine(MULTIPLY, first, affine(plan, step, 0.5, 0.5));
}

function softmax(call: Call, plan: Plan): Tensor {
  // Before operator set 13, it spans every axis from the given one on.
  const [logits, axis] =
    call.operatorSet < 13 ? [flatten(call.first, call.axis(1)), 1] : [call.first, call.axis(-1)];
  const shifted = plan.combine(SUBTRACT, logits, plan.reduce(MAX, logits, [axis]));
  const powers = plan.transform(EXP, shifted);
  const total = plan.reduce(ADD, powers, [axis]);
  const result =
    call.node.operator === "Softmax"
      ? plan.combine(DIVIDE, powers, total)
      : plan.combine(SUBTRACT, shifted, plan.transform(LOG, total));
  return reshape(result, call.first.shape);
}

/** An input with one value for each channel of the first, shaped to broadcast over it. */
function byChannel(call: Call, index: number): Tensor {
  return reshape(call.input(index), call.first.shape.slice(1).fill(1, 1));
}

function overDeviation(call: Call, plan: Plan, tensor: Tensor, variance: Tensor): Tensor {
  const deviation = plan.combine(POWER, plan.combine(ADD, variance, call.number("epsilon", EPSILON)), 0.5);
  return plan.combine(DIVIDE, tensor, deviation);
}

function standardise(call: Call, plan: Plan, tensor: Tensor, firstAxis: number, isCentred: boolean): Tensor {
  const axes = axesFrom(tensor, firstAxis);
  const values = isCentred ? plan.combine(SUBTRACT, tensor, plan.mean(tensor, axes)) : tensor;
  return overDeviation(call, plan, values, plan.mean(square(plan, values), axes));
}

function groupNormalisation(call: Call, plan: Plan): Tensor {
  const [{ shape, cells }, groups] = [call.first, call.number("num_groups", 1)];
  const grouped = reshape(call.first, [shape[0] * groups, cells.length / shape[0] / groups]);
  const values = reshape(standardise(call, plan, grouped, 1, true), shape);
  return affine(plan, values, byChannel(call, 1), byChannel(call, 2));
}

function batchNormalisation(call: Call, plan: Plan): Tensor {
  call.option("training_mode", 0);
  const [scale, shift, mean, variance] = range(4, 1).map((index: number): Tensor => byChannel(call, index));
  return affine(
    plan,
    plan.combine(SUBTRACT, call.first, mean),
    overDeviation(call, plan, scale, variance),
    shift,
  );
}

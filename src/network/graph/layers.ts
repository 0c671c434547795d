import { ADD, DIVIDE, MAX, MULTIPLY } from "#wasm/network/graph";
import { InputError } from "../../core/errors.js";
import type { Call, Operators } from "./call.js";
import { flatten } from "./moves.js";
import type { Plan } from "./plan.js";
import {
  along,
  broadcast,
  commonShape,
  outerSum,
  pick,
  range,
  reshape,
  type Shape,
  scalar,
  sizeOf,
  stridesOf,
  type Tensor,
  transpose,
} from "./tensor.js";

/** A window that slides over the axes after the batch and the channels. */
interface Windows {
  readonly padded: Tensor;
  /** For each such axis, offsets into `padded`: of each window, and within one. */
  readonly origins: Shape[];
  readonly offsets: Shape[];
}

/** Dense layers, convolutions and pooling. */
export const LAYERS: Operators = {
  Gemm: gemm,
  MatMul: matMul,
  Conv: convolve,
  MaxPool: (call, plan) => pool(call, plan, MAX, call.first, -Infinity),
  AveragePool: averagePool,
};

function gemm(call: Call, plan: Plan): Tensor {
  const [left, right] = ["transA", "transB"].map(
    (name: string, index: number): Tensor =>
      transpose(call.input(index), call.number(name, 0) ? [1, 0] : [0, 1]),
  );
  const alpha = call.number("alpha", 1);
  const weights = alpha === 1 ? right : plan.combine(MULTIPLY, right, alpha);
  const biases = plan.combine(MULTIPLY, call.inputs[2] ?? 0, call.number("beta", 1));
  if ((biases.shape.at(-2) ?? 1) === 1) return plan.matrixProduct(left, weights, biases);
  return plan.combine(ADD, plan.matrixProduct(left, weights), biases);
}

function matMul(call: Call, plan: Plan): Tensor {
  const [left, right] = [call.first, call.input(1)];
  if (right.shape.length === 1)
    return reshape(plan.matrixProduct(left, flatten(right, 1)), left.shape.slice(0, -1));
  if (right.shape.length === 2) return plan.matrixProduct(left, right);
  const stack = commonShape(left.shape.slice(0, -2), right.shape.slice(0, -2));
  const [lefts, rights] = [left, right].map((tensor: Tensor): Tensor[] => {
    const shape = tensor.shape.slice(-2);
    const [{ cells }, size] = [broadcast(tensor, [...stack, ...shape]), sizeOf(shape)];
    return range(sizeOf(stack), 0, size).map((start) => ({
      shape,
      cells: cells.subarray(start, start + size),
    }));
  });
  const products = lefts.map(
    (matrix: Tensor, index: number): Tensor => plan.matrixProduct(matrix, rights[index]),
  );
  return reshape(plan.concatenate(products, 0), [...stack, ...products[0].shape]);
}

function slide(call: Call, plan: Plan, tensor: Tensor, window: Shape, padding: number): Windows {
  call.option("ceil_mode", 0);
  const autoPad = call.option("auto_pad", "NOTSET", "VALID", "SAME_UPPER", "SAME_LOWER");
  const [pads, steps, dilations] = ["pads", "strides", "dilations"].map((name: string) => call.list(name));
  if (tensor.shape.length !== window.length + 2)
    throw new InputError(`a window of [${window}] does not fit [${tensor.shape}]`);
  const axes = window.map((taps: number, axis: number) => {
    const [length, step, dilation] = [tensor.shape[axis + 2], steps?.[axis] ?? 1, dilations?.[axis] ?? 1];
    const span = (taps - 1) * dilation + 1;
    let [before, after] = [pads?.[axis] ?? 0, pads?.[axis + window.length] ?? 0];
    if (autoPad.startsWith("SAME")) {
      const total = Math.max(0, (Math.ceil(length / step) - 1) * step + span - length);
      before = (autoPad === "SAME_UPPER" ? Math.floor : Math.ceil)(total / 2);
      after = total - before;
    }
    const positions = range(before + length + after, -before);
    if (positions.length < span || Math.min(step, dilation) < 1)
      throw new InputError(`a window of [${window}] does not fit [${tensor.shape}]`);
    return { positions, step, dilation, count: Math.floor((positions.length - span) / step) + 1 };
  });
  const padded = plan.pad(tensor, [undefined, undefined, ...axes.map(({ positions }) => positions)], padding);
  const strides = stridesOf(padded.shape).slice(2);
  return {
    padded,
    origins: axes.map(({ count, step }, axis) => range(count, 0, step * strides[axis])),
    offsets: axes.map(({ dilation }, axis) => range(window[axis], 0, dilation * strides[axis])),
  };
}

function convolve(call: Call, plan: Plan): Tensor {
  const [filters, groups] = [call.input(1), call.number("group", 1)];
  const [filterCount, channels, ...window] = filters.shape;
  const { padded, origins, offsets } = slide(call, plan, call.first, window, 0);
  if (padded.shape[1] !== channels * groups)
    throw new InputError(`filters for ${channels * groups} channels do not fit [${call.first.shape}]`);
  const [[batch], [batchStride, channelStride]] = [padded.shape, stridesOf(padded.shape)];
  const patch = outerSum([range(channels, 0, channelStride), ...offsets]);
  const products = range(groups).map((group: number): Tensor => {
    const own = range(filterCount / groups, (group * filterCount) / groups);
    const weights = transpose(flatten(along(filters, 0, own), 1), [1, 0]);
    const starts = outerSum([range(batch, group * channels * channelStride, batchStride), ...origins]);
    return plan.multiply(padded, starts, patch, weights, call.inputs[2] ? along(call.input(2), 0, own) : 0);
  });
  const lengths = origins.map((list: Shape): number => list.length);
  const channelsLast = reshape(plan.concatenate(products, 1), [batch, sizeOf(lengths), filterCount]);
  return reshape(transpose(channelsLast, [0, 2, 1]), [batch, filterCount, ...lengths]);
}

function pool(call: Call, plan: Plan, kind: number, tensor: Tensor, padding: number): Tensor {
  const { padded, origins, offsets } = slide(call, plan, tensor, call.neededList("kernel_shape"), padding);
  const [[batch, channels], [batchStride, channelStride]] = [padded.shape, stridesOf(padded.shape)];
  const outer = [range(batch, 0, batchStride), range(channels, 0, channelStride), ...origins];
  const pooled = plan.reduce(kind, pick(padded, [...outer, [...outerSum(offsets)]]), [outer.length]);
  return reshape(pooled, pooled.shape.slice(0, -1));
}

function averagePool(call: Call, plan: Plan): Tensor {
  const ones = broadcast(scalar(1), [1, 1, ...call.first.shape.slice(2)]);
  const counts = pool(call, plan, ADD, ones, call.number("count_include_pad", 0));
  return plan.combine(DIVIDE, pool(call, plan, ADD, call.first, 0), counts);
}

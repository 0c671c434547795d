import { InputError } from "../../core/errors.js";
import type { Call, Operators } from "./call.js";
import type { Plan } from "./plan.js";
import {
  along,
  axisOf,
  broadcast,
  commonShape,
  integers,
  isConstant,
  range,
  reshape,
  type Shape,
  scalar,
  select,
  sizeOf,
  type Tensor,
  transpose,
} from "./tensor.js";

/** ONNX's numbers for types. */
const FLOAT_TYPES: Shape = [1, 11];
const INTEGER_TYPES: Shape = [6, 7];
const BOOLEAN_TYPE = 9;

/** The operators that only rearrange values or describe shapes. */
export const MOVES: Operators = {
  Cast: cast,
  Concat: (call, plan) => plan.concatenate(call.all, call.axis(0)),
  ConstantOfShape: (call) => broadcast(call.inputs[1] ?? scalar(0), call.neededList("shape", 0)),
  Expand: (call) => broadcast(call.first, commonShape(call.first.shape, call.neededList("shape", 1))),
  Flatten: (call) => flatten(call.first, call.number("axis", 1)),
  Gather: gather,
  Identity: (call) => call.first,
  Pad: pad,
  Reshape: reshapeTo,
  Shape: (call) => integers(call.first.shape.slice(call.number("start", 0), call.number("end", Infinity))),
  Size: (call) => reshape(integers([call.first.cells.length]), []),
  Slice: slice,
  Split: split,
  Squeeze: squeeze,
  Tile: tile,
  Transpose: (call) => transpose(call.first, call.list("perm") ?? range(call.first.shape.length).reverse()),
  Unsqueeze: unsqueeze,
};

/** Into a matrix whose rows start at `axis`. */
export function flatten(tensor: Tensor, axis: number): Tensor {
  return reshape(tensor, [sizeOf(tensor.shape.slice(0, axis)), sizeOf(tensor.shape.slice(axis))]);
}

function cast(call: Call, plan: Plan): Tensor {
  const { first } = call;
  const type = call.option("to", ...FLOAT_TYPES, ...INTEGER_TYPES, BOOLEAN_TYPE);
  if (type === BOOLEAN_TYPE) return plan.choose(first, 1, 0);
  if (FLOAT_TYPES.includes(type)) return { ...first, isInteger: false };
  if (!isConstant(first))
    throw new InputError("whole numbers that depend on the input's values are not supported");
  return { ...first, cells: first.cells.map(Math.trunc), isInteger: true };
}

function gather(call: Call): Tensor {
  const [{ shape }, axis] = [call.first, call.axis(0)];
  const positions = call.neededList("indices", 1).map((index) => (index < 0 ? index + shape[axis] : index));
  return reshape(along(call.first, axis, positions), shape.toSpliced(axis, 1, ...call.input(1).shape));
}

function pad(call: Call, plan: Plan): Tensor {
  const { shape } = call.first;
  const mode = call.option("mode", "constant", "wrap", "reflect", "edge");
  const [pads, axes] = [call.neededList("pads", 1), call.axes(3) ?? range(shape.length)];
  const positions: Shape[] = [];
  for (const [index, axis] of axes.entries()) {
    const length = shape[axis];
    positions[axis] = range(pads[index] + length + pads[index + axes.length], -pads[index]).map(
      (position) => {
        if (mode === "wrap") return ((position % length) + length) % length;
        if (mode === "reflect") return length - 1 - Math.abs(length - 1 - Math.abs(position));
        return mode === "edge" ? clamp(position, 0, length - 1) : position;
      },
    );
  }
  if (mode !== "constant") return select(call.first, positions);
  return plan.pad(call.first, positions, call.list("value", 2)?.[0] ?? 0);
}

function reshapeTo(call: Call): Tensor {
  const { shape, cells } = call.first;
  const keepsZeros = call.number("allowzero", 0) === 1;
  const wanted = call
    .neededList("shape", 1)
    .map((length, axis) => (length || keepsZeros ? length : shape[axis]));
  const rest = cells.length / sizeOf(wanted.filter((length: number): boolean => length !== -1));
  if (wanted.includes(-1) && !Number.isInteger(rest))
    throw new InputError(`[${shape}] cannot become [${wanted}]`);
  return reshape(
    call.first,
    wanted.map((length: number): number => (length === -1 ? rest : length)),
  );
}

function slice(call: Call): Tensor {
  const [starts, ends, steps] = [
    call.neededList("starts", 1),
    call.neededList("ends", 2),
    call.list("steps", 4),
  ];
  const positions: Shape[] = [];
  for (const [index, axis] of (call.axes(3) ?? range(starts.length)).entries()) {
    const [length, step] = [call.first.shape[axis], steps?.[index] ?? 1];
    const [from, to] = [starts[index], ends[index]].map((position) =>
      position < 0 ? position + length : position,
    );
    const start = clamp(from, 0, step > 0 ? length : length - 1);
    const end = step > 0 ? clamp(to, 0, length) : clamp(to, -1, length - 1);
    positions[axis] = range(Math.max(0, Math.ceil((end - start) / step)), start, step);
  }
  return select(call.first, positions);
}

function split(call: Call): Tensor[] {
  const [axis, parts] = [call.axis(0), call.node.outputs.length];
  const whole = call.first.shape[axis];
  const even = Math.ceil(whole / parts);
  const lengths = call.list("split", 1) ?? range(parts).map((part) => Math.min(even, whole - part * even));
  let end = 0;
  return lengths.map((length: number): Tensor => {
    end += length;
    return along(call.first, axis, range(length, end - length));
  });
}

function squeeze(call: Call): Tensor {
  const axes = call.axes(1);
  return reshape(
    call.first,
    call.first.shape.filter((length, axis) => (axes ? !axes.includes(axis) : length !== 1)),
  );
}

function unsqueeze(call: Call): Tensor {
  const [shape, axes] = [[...call.first.shape], call.neededList("axes", 1)];
  const rank = shape.length + axes.length;
  for (const axis of axes.map((each: number): number => axisOf(each, rank)).sort()) shape.splice(axis, 0, 1);
  return reshape(call.first, shape);
}

function tile(call: Call): Tensor {
  const repeats = call.neededList("repeats", 1);
  const positions = call.first.shape.map((length, axis) =>
    range(length * repeats[axis]).map((at) => at % length),
  );
  return select(call.first, positions);
}

function clamp(value: number, lowest: number, highest: number): number {
  return Math.min(Math.max(value, lowest), highest);
}

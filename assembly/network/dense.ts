// A layer is `depth` rows of weights, one for each input, then a row of biases; each has `width` columns.
// Batches are row by row. `width` is a multiple of PANEL, and so is `depth` beyond the first layer.
import { addressAt, floats } from "./floats";
import {
  isDense,
  listColumns,
  listRows,
  MAX_LISTED_ROWS,
  multiplyDensePanel,
  multiplyPanel,
  PANEL_BYTES,
  packPanel,
  packTransposedPanel,
} from "./multiply";

/** For fewer rows, copying a panel costs more than it saves. */
const MIN_ROWS_TO_PACK: i32 = 16;
const ZEROS: usize = ASC_FEATURE_SIMD ? memory.data(PANEL_BYTES, 16) : 0;

export function forward(
  layerAt: i32,
  depth: i32,
  width: i32,
  inputsAt: i32,
  outputsAt: i32,
  rows: i32,
): void {
  const biasesAt = layerAt + depth * width;
  // Only a sum that starts at -0 can tell whether a factor of 0 was skipped.
  for (let at = biasesAt; at < biasesAt + width; at++) if (floats[at] === 0) floats[at] = 0;
  if (ASC_FEATURE_SIMD) {
    const layer = addressAt(layerAt);
    const step = width * 4;
    for (let first = 0; first < rows; first += MAX_LISTED_ROWS) {
      const count = min(MAX_LISTED_ROWS, rows - first);
      const outputs = addressAt(outputsAt + first * width);
      const isPacked = count >= MIN_ROWS_TO_PACK;
      const inputs = addressAt(inputsAt + first * depth);
      const isListed = !isPacked || !isDense(inputs, count * depth);
      if (isListed) listRows(inputs, count, depth, isPacked ? PANEL_BYTES : step);
      for (let byte: usize = 0; byte < <usize>step; byte += PANEL_BYTES) {
        const weights = isPacked ? packPanel(layer + byte, depth, step) : layer + byte;
        const biases = addressAt(biasesAt) + byte;
        if (isListed) multiplyPanel(weights, biases, 0, outputs + byte, count, step);
        else multiplyDensePanel(inputs, depth * 4, 4, depth, weights, biases, 0, outputs + byte, count, step);
      }
    }
    return;
  }
  for (let row = 0; row < rows; row++) {
    const sums = outputsAt + row * width;
    floats.copyWithin(sums, biasesAt, biasesAt + width);
    for (let input = 0; input < depth; input++)
      addScaled(sums, floats[inputsAt + row * depth + input], layerAt + input * width, 1, width);
  }
}

/** Adds `factor` times every `step`th value from `from` to a row of sums. A factor of 0 is skipped. */
function addScaled(sums: i32, factor: f32, from: i32, step: i32, count: i32): void {
  if (factor === 0) return;
  const all = floats;
  for (let at = sums, end = sums + count; at < end; at++, from += step) all[at] += factor * all[from];
}

/** From the loss's gradient at the layer's outputs (`deltas`), its gradient at the weights and biases. */
export function layerGradient(
  gradientAt: i32,
  depth: i32,
  width: i32,
  inputsAt: i32,
  deltasAt: i32,
  rows: i32,
): void {
  if (ASC_FEATURE_SIMD) {
    const gradient = addressAt(gradientAt);
    const step = width * 4;
    memory.fill(gradient, 0, (depth + 1) * step);
    for (let first = 0; first < rows; first += MAX_LISTED_ROWS) {
      const count = min(MAX_LISTED_ROWS, rows - first);
      const inputs = addressAt(inputsAt + first * depth);
      const isListed = !isDense(inputs, count * depth);
      if (isListed) listColumns(inputs, count, depth);
      for (let byte: usize = 0; byte < <usize>step; byte += PANEL_BYTES) {
        const panel = packPanel(addressAt(deltasAt + first * width) + byte, count, step);
        const sums = gradient + byte;
        if (isListed) multiplyPanel(panel, sums, step, sums, depth, step);
        else multiplyDensePanel(inputs, 4, depth * 4, count, panel, sums, step, sums, depth, step);
        addPanelRows(panel, count, gradient + <usize>(depth * step) + byte);
      }
    }
    return;
  }
  floats.fill(0, gradientAt, gradientAt + (depth + 1) * width);
  for (let row = 0; row < rows; row++) {
    for (let input = 0; input <= depth; input++) {
      const factor: f32 = input < depth ? floats[inputsAt + row * depth + input] : 1;
      addScaled(gradientAt + input * width, factor, deltasAt + row * width, 1, width);
    }
  }
}

function addPanelRows(panel: usize, rows: i32, sums: usize): void {
  for (let byte: usize = 0; byte < <usize>PANEL_BYTES; byte += 16) {
    let sum = v128.load(sums + byte);
    for (let row = 0; row < rows; row++) {
      sum = f32x4.add(sum, v128.load(panel + <usize>(row * PANEL_BYTES) + byte));
    }
    v128.store(sums + byte, sum);
  }
}

/** From the loss's gradient at the layer's outputs, its gradient at the inputs. */
export function inputGradient(
  layerAt: i32,
  depth: i32,
  width: i32,
  inputDeltasAt: i32,
  deltasAt: i32,
  rows: i32,
): void {
  if (ASC_FEATURE_SIMD) {
    const layer = addressAt(layerAt);
    for (let first = 0; first < rows; first += MAX_LISTED_ROWS) {
      const count = min(MAX_LISTED_ROWS, rows - first);
      const inputDeltas = addressAt(inputDeltasAt + first * depth);
      listRows(addressAt(deltasAt + first * width), count, width, PANEL_BYTES);
      for (let byte = 0; byte < depth * 4; byte += PANEL_BYTES) {
        const panel = packTransposedPanel(layer + <usize>(byte * width), width, width * 4);
        multiplyPanel(panel, ZEROS, 0, inputDeltas + <usize>byte, count, depth * 4);
      }
    }
    return;
  }
  floats.fill(0, inputDeltasAt, inputDeltasAt + rows * depth);
  for (let row = 0; row < rows; row++) {
    for (let output = 0; output < width; output++) {
      addScaled(
        inputDeltasAt + row * depth,
        floats[deltasAt + row * width + output],
        layerAt + output,
        width,
        depth,
      );
    }
  }
}

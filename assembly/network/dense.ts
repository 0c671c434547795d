// A layer is `depth` rows of weights, one for each input, then a row of biases; each has `width` columns.
// Batches are row by row. `width` is a multiple of PANEL, and so is `depth` beyond the first layer.
import {
  listColumns,
  listRows,
  multiplyPanel,
  PANEL_BYTES,
  packPanel,
  packTransposedPanel,
} from "./multiply";

/** For fewer rows, copying a panel costs more than it saves. */
const MIN_ROWS_TO_PACK: i32 = 16;
const ZEROS: usize = memory.data(PANEL_BYTES, 16);

export function forward(
  layer: usize,
  depth: i32,
  width: i32,
  inputs: usize,
  outputs: usize,
  rows: i32,
): void {
  const step = width * 4;
  const isPacked = rows >= MIN_ROWS_TO_PACK;
  listRows(inputs, rows, depth, isPacked ? PANEL_BYTES : step);
  for (let byte: usize = 0; byte < <usize>step; byte += PANEL_BYTES) {
    const weights = isPacked ? packPanel(layer + byte, depth, step) : layer + byte;
    multiplyPanel(weights, layer + <usize>(depth * step) + byte, outputs + byte, rows, step);
  }
}

/** From the loss's gradient at the layer's outputs (`deltas`), its gradient at the weights and biases. */
export function layerGradient(
  gradient: usize,
  depth: i32,
  width: i32,
  inputs: usize,
  deltas: usize,
  rows: i32,
): void {
  const step = width * 4;
  listColumns(inputs, rows, depth);
  for (let byte: usize = 0; byte < <usize>step; byte += PANEL_BYTES) {
    const panel = packPanel(deltas + byte, rows, step);
    multiplyPanel(panel, ZEROS, gradient + byte, depth, step);
    sumPanelRows(panel, rows, gradient + <usize>(depth * step) + byte);
  }
}

function sumPanelRows(panel: usize, rows: i32, sums: usize): void {
  for (let byte: usize = 0; byte < <usize>PANEL_BYTES; byte += 16) {
    let sum = f32x4.splat(0);
    for (let row = 0; row < rows; row++) {
      sum = f32x4.add(sum, v128.load(panel + <usize>(row * PANEL_BYTES) + byte));
    }
    v128.store(sums + byte, sum);
  }
}

/** From the loss's gradient at the layer's outputs, its gradient at the inputs. */
export function inputGradient(
  layer: usize,
  depth: i32,
  width: i32,
  inputDeltas: usize,
  deltas: usize,
  rows: i32,
): void {
  listRows(deltas, rows, width, PANEL_BYTES);
  for (let byte = 0; byte < depth * 4; byte += PANEL_BYTES) {
    const panel = packTransposedPanel(layer + <usize>(byte * width), width, width * 4);
    multiplyPanel(panel, ZEROS, inputDeltas + <usize>byte, rows, depth * 4);
  }
}

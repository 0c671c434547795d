import type { Size } from "../core/match.js";
import type { Outline } from "./kernels.js";

/** The squares within `radius2` of some square at most `steps` from the centre, cut to half the map each way. */
export function outlineOf({ width, height }: Size, radius2: number, steps: number): Outline {
  const reachOfDisc = (row: number): number => Math.floor(Math.sqrt(radius2 - row * row));
  const radius = reachOfDisc(0);
  const outline = new Int32Array(Math.min(radius + steps, height >> 1) + 1);
  for (let row = 0; row < outline.length; row++) {
    let reach = 0;
    for (let down = Math.max(0, row - radius); down <= Math.min(row, steps); down++) {
      reach = Math.max(reach, reachOfDisc(row - down) + steps - down);
    }
    outline[row] = Math.min(reach, width >> 1);
  }
  return outline;
}

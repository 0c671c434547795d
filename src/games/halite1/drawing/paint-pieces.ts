import type { Point } from "../../../core/annotations.js";
import type { Size } from "../../../core/match.js";
import { forEachSquareIn } from "../../../drawing/grid.js";
import type { Pen, Shot } from "../../../drawing/painter.js";
import { STILL } from "../../../grid/torus.js";
import { type Frame, MAX_STRENGTH, NEUTRAL } from "../board.js";

export interface Board extends Frame {
  readonly size: Size;
  readonly moves: ArrayLike<number>;
}

/** By direction. */
export const STEPS: readonly Point[] = [
  { x: 0, y: 0 },
  { x: 0, y: -1 },
  { x: 1, y: 0 },
  { x: 0, y: 1 },
  { x: -1, y: 0 },
];

const NEUTRAL_COLOR = "#8d9cc04a";
const FULL_PIECE_SIDE = 0.84;

export function paintPieces(pen: Pen, shot: Shot, { size, owners, strengths, moves }: Board): void {
  [NEUTRAL_COLOR, ...shot.colors].forEach((color: string, owner: number): void => {
    pen.fillStyle = color;
    forEachSquareIn(size, shot.visible, (square: number, x: number, y: number): void => {
      if (owners[square] !== owner || strengths[square] === 0) return;
      const side = FULL_PIECE_SIDE * Math.sqrt(strengths[square] / MAX_STRENGTH);
      const step = STEPS[moves[square]] ?? STEPS[STILL];
      pen.fillRect(x + step.x * shot.progress - side / 2, y + step.y * shot.progress - side / 2, side, side);
    });
  });
}

/** An arrowhead on the edge that each piece is about to cross. */
export function paintMoves(pen: Pen, shot: Shot, { size, owners, moves }: Board): void {
  pen.fillStyle = "#ffffff";
  forEachSquareIn(size, shot.visible, (square: number, x: number, y: number): void => {
    const step = STEPS[moves[square]];
    if (owners[square] === NEUTRAL || step === undefined || step === STEPS[STILL]) return;
    pen.beginPath();
    pen.moveTo(x + 0.66 * step.x, y + 0.66 * step.y);
    pen.lineTo(x + 0.4 * step.x - 0.17 * step.y, y + 0.4 * step.y + 0.17 * step.x);
    pen.lineTo(x + 0.4 * step.x + 0.17 * step.y, y + 0.4 * step.y - 0.17 * step.x);
    pen.fill();
  });
}

import type { Point } from "../core/annotations.js";
import type { Size } from "../core/match.js";
import { wrap } from "../grid/torus.js";
import type { Box, Pen, Shot } from "./painter.js";
import { createSheet } from "./shapes.js";

/** Squares are numbered row by row. */
export function squareAt({ width, height }: Size, { x, y }: Point): number {
  return wrap(Math.round(y), height) * width + wrap(Math.round(x), width);
}

export function centreOf({ width }: Size, square: number): Point {
  return { x: square % width, y: Math.floor(square / width) };
}

/** Includes the squares just outside the box, whose units may be walking in. */
export function forEachSquareIn(
  size: Size,
  box: Box,
  visit: (square: number, x: number, y: number) => void,
): void {
  const [left, right] = [Math.max(Math.floor(box.left) - 1, 0), Math.min(box.right + 2, size.width)];
  const [top, bottom] = [Math.max(Math.floor(box.top) - 1, 0), Math.min(box.bottom + 2, size.height)];
  for (let y = top; y < bottom; y++) {
    for (let x = left; x < right; x++) visit(y * size.width + x, x, y);
  }
}

export function paintGridLines(pen: Pen, { visible, pixel }: Shot, color: string): void {
  const { left, top, right, bottom } = visible;
  pen.fillStyle = color;
  for (let x = Math.ceil(left) - 0.5; x < right; x++) pen.fillRect(x, top, pixel, bottom - top);
  for (let y = Math.ceil(top) - 0.5; y < bottom; y++) pen.fillRect(left, y, right - left, pixel);
}

/** A picture with one pixel for each square: far cheaper to paint than the squares one by one. */
export class Mosaic {
  private readonly sheet: Pen;
  private readonly image: ImageData;

  constructor({ width, height }: Size) {
    this.sheet = createSheet(width, height);
    this.image = new ImageData(width, height);
  }

  set(square: number, red: number, green: number, blue: number, alpha: number = 255): void {
    const { data } = this.image;
    data[4 * square] = red;
    data[4 * square + 1] = green;
    data[4 * square + 2] = blue;
    data[4 * square + 3] = alpha;
  }

  paint(pen: Pen): void {
    this.sheet.putImageData(this.image, 0, 0);
    pen.imageSmoothingEnabled = false;
    pen.drawImage(this.sheet.canvas, -0.5, -0.5);
  }
}

import type { Pen } from "./painter.js";
import { createSheet } from "./shapes.js";

/** Keeps a costly part of the picture, for as long as its key and the camera stay the same. */
export class Still {
  private readonly sheet: Pen = createSheet(1, 1);
  private paintedFor: string = "";

  paint(pen: Pen, key: string, paintAfresh: (sheet: Pen) => void): void {
    const { width, height } = pen.canvas;
    const transform = pen.getTransform();
    const fullKey = `${key} ${transform} ${width} ${height}`;
    if (fullKey !== this.paintedFor) {
      // Setting the size also clears the sheet.
      Object.assign(this.sheet.canvas, { width, height });
      this.sheet.setTransform(transform);
      paintAfresh(this.sheet);
      this.paintedFor = fullKey;
    }
    pen.resetTransform();
    pen.drawImage(this.sheet.canvas, 0, 0);
    pen.setTransform(transform);
  }
}

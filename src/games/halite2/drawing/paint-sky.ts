import type { Size } from "../../../core/match.js";
import { Random } from "../../../core/random.js";
import type { Pen, Shot } from "../../../drawing/painter.js";

const STAR_COUNT = 420;

/** The same stars on every frame, and the same size at any zoom. */
export function paintSky(pen: Pen, { width, height }: Size, { pixel }: Shot): void {
  pen.fillStyle = "#090e1d";
  pen.fillRect(0, 0, width, height);
  pen.fillStyle = "#b9c6ea";
  const random = new Random(1);
  for (let star = 0; star < STAR_COUNT; star++) {
    const brightness = random.next() ** 3;
    const side = (1 + 0.6 * brightness) * pixel;
    pen.globalAlpha = 0.14 + 0.4 * brightness;
    pen.fillRect(random.next() * width, random.next() * height, side, side);
  }
  pen.globalAlpha = 1;
}

import type { Point } from "../../core/annotations.js";
import type { Film } from "../../core/film.js";
import type { Pen } from "../../drawing/painter.js";
import { createSheet } from "../../drawing/shapes.js";
import { TOP_LEVEL, valueAtLevel } from "../heat-levels.js";
import type { HeatMark } from "../notes.js";

const MOST_OPACITY = 0.62;
const PICTURES_KEPT = 64;

const pictures: Map<HeatMark, HTMLCanvasElement> = new Map();

export function paintHeat(pen: Pen, mark: HeatMark, film: Film, playerColor: string): void {
  if (pictures.size > PICTURES_KEPT) pictures.clear();
  const picture = pictures.get(mark) ?? pictureOf(mark, playerColor);
  pictures.set(mark, picture);
  const edge = film.isGrid ? -0.5 : 0;
  pen.imageSmoothingEnabled = !film.isGrid;
  pen.drawImage(picture, edge, edge, film.width, film.height);
}

/** Right to one part in 500 of the map's range. Null on a blank. */
export function heatAt(mark: HeatMark, film: Film, { x, y }: Point): number | null {
  const levels = atob(mark.levels);
  const edge = film.isGrid ? -0.5 : 0;
  const column = Math.floor(((x - edge) / film.width) * mark.columns);
  const row = Math.floor(((y - edge) / film.height) * Math.ceil(levels.length / mark.columns));
  const level = levels.charCodeAt(row * mark.columns + column);
  return level > 0 ? valueAtLevel(mark, level) : null;
}

function pictureOf(mark: HeatMark, playerColor: string): HTMLCanvasElement {
  const levels = atob(mark.levels);
  const columns = Math.min(mark.columns, levels.length);
  const mask = new ImageData(columns, Math.ceil(levels.length / columns));
  for (let index = 0; index < levels.length; index++) {
    mask.data[4 * index + 3] = ((levels.charCodeAt(index) - 1) / TOP_LEVEL) * MOST_OPACITY * 255;
  }
  const sheet = createSheet(mask.width, mask.height);
  sheet.putImageData(mask, 0, 0);
  sheet.globalCompositeOperation = "source-in";
  // A canvas ignores a colour that it cannot read, and so keeps the player's.
  sheet.fillStyle = playerColor;
  sheet.fillStyle = mark.color ?? playerColor;
  sheet.fillRect(0, 0, mask.width, mask.height);
  return sheet.canvas;
}

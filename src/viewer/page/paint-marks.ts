import type { Point } from "../../core/annotations.js";
import { type Film, wraps } from "../../core/film.js";
import type { Pen, Shot } from "../../drawing/painter.js";
import { fillCircle, isNear, strokeCircle, strokeLine } from "../../drawing/shapes.js";
import type { ShownMark } from "./layers.js";

/** Lines, circles, and a dot beside each unit that has a note. */
export function paintMarks(pen: Pen, shot: Shot, film: Film, marks: readonly ShownMark[]): void {
  pen.lineWidth = shot.pixel;
  pen.globalAlpha = 0.75;
  for (const { layer, mark } of marks) {
    // A canvas ignores a colour that it cannot read, and so keeps the player's.
    pen.strokeStyle = shot.colors[layer.seat];
    if (mark.color !== undefined) pen.strokeStyle = mark.color;
    if (mark.kind === "line") paintLine(pen, film, mark.from, mark.to);
    else if (mark.kind === "circle") strokeCircle(pen, mark.at, mark.radius);
    else if (mark.kind === "note" && shot.progress === 0 && isNear(shot.visible, mark.at, 1)) {
      const offset = Math.max(0.4, 5 * shot.pixel);
      pen.fillStyle = pen.strokeStyle;
      fillCircle(pen, { x: mark.at.x + offset, y: mark.at.y - offset }, 1.5 * shot.pixel);
    }
  }
}

/** On a map that wraps, a line takes the short way: out at one edge and in at the other. */
function paintLine(pen: Pen, film: Film, from: Point, to: Point): void {
  const [straightX, straightY] = [to.x - from.x, to.y - from.y];
  const x = wraps(film) ? shortest(straightX, film.width) : straightX;
  const y = wraps(film) ? shortest(straightY, film.height) : straightY;
  strokeLine(pen, from, { x: from.x + x, y: from.y + y });
  if (x !== straightX || y !== straightY) strokeLine(pen, { x: to.x - x, y: to.y - y }, to);
}

function shortest(offset: number, size: number): number {
  return Math.abs(offset) > size / 2 ? offset - size * Math.round(offset / size) : offset;
}

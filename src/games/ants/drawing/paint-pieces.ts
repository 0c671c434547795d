import type { Point } from "../../../core/annotations.js";
import type { Pen, Shot } from "../../../drawing/painter.js";
import { withAlpha } from "../../../drawing/palette.js";
import { addCircle, addLine, fillCircle, strokeCircle, strokeLine } from "../../../drawing/shapes.js";
import type { Ant, Hill } from "./colonies.js";

const FOOD_COLOR = "#e8dcc0";
const SMALLEST_DETAILED_SQUARE_PIXELS = 15;

const STEPS: Readonly<Record<string, Point>> = {
  n: { x: 0, y: -1 },
  e: { x: 1, y: 0 },
  s: { x: 0, y: 1 },
  w: { x: -1, y: 0 },
};

/** Undefined if the ant stands still in the turn that follows this frame. */
export function stepOf(ant: Ant, frame: number): Point | undefined {
  return STEPS[ant.moves[frame - ant.from]];
}

export function paintFood(pen: Pen, { x, y }: Point, { pixel }: Shot): void {
  const reach = Math.max(0.28, 1.8 * pixel);
  pen.fillStyle = FOOD_COLOR;
  pen.beginPath();
  pen.moveTo(x - reach, y);
  pen.lineTo(x, y - reach);
  pen.lineTo(x + reach, y);
  pen.lineTo(x, y + reach);
  pen.fill();
}

export function paintHill(pen: Pen, at: Point, hill: Hill, { frame, pixel, colors }: Shot): void {
  const color = colors[hill.seat];
  const radius = Math.max(1.2, 8 * pixel);
  const isRazed = frame >= hill.until;
  pen.strokeStyle = isRazed ? withAlpha(color, 0.5) : color;
  pen.fillStyle = isRazed ? "#05070daa" : withAlpha(color, 0.3);
  pen.lineWidth = (isRazed ? 1 : 2) * pixel;
  fillCircle(pen, at, radius);
  strokeCircle(pen, at, radius);
  if (isRazed) paintCross(pen, at, radius * 0.7);
  else strokeCircle(pen, at, radius / 2);
}

export function paintAnt(pen: Pen, at: Point, ant: Ant, shot: Shot): void {
  const color = shot.colors[ant.seat];
  const step = stepOf(ant, shot.frame);
  pen.fillStyle = color;
  pen.strokeStyle = color;
  if (1 / shot.pixel < SMALLEST_DETAILED_SQUARE_PIXELS) fillCircle(pen, at, Math.max(0.46, 2.2 * shot.pixel));
  else paintAntBody(pen, at, step ?? stepOf(ant, shot.frame - 1) ?? STEPS.n);
  if (step === undefined || !shot.overlays.has("Orders")) return;
  const left = 1 - shot.progress;
  pen.strokeStyle = "#ffffff";
  pen.lineWidth = 1.2 * shot.pixel;
  strokeLine(pen, at, { x: at.x + step.x * left, y: at.y + step.y * left });
}

/** `age` runs from 0, as the ant dies, to 1. */
export function paintDeath(pen: Pen, at: Point, color: string, age: number, { pixel }: Shot): void {
  pen.strokeStyle = withAlpha(color, 1 - age);
  pen.lineWidth = 1.5 * pixel;
  paintCross(pen, at, 0.35);
  strokeCircle(pen, at, 0.9 + age);
}

function paintCross(pen: Pen, { x, y }: Point, reach: number): void {
  pen.beginPath();
  addLine(pen, { x: x - reach, y: y - reach }, { x: x + reach, y: y + reach });
  addLine(pen, { x: x - reach, y: y + reach }, { x: x + reach, y: y - reach });
  pen.stroke();
}

function paintAntBody(pen: Pen, at: Point, facing: Point): void {
  const point = (ahead: number, aside: number): Point => ({
    x: at.x + facing.x * ahead - facing.y * aside,
    y: at.y + facing.y * ahead + facing.x * aside,
  });
  pen.lineWidth = 0.06;
  pen.beginPath();
  for (const ahead of [-0.24, 0, 0.24]) addLine(pen, point(0.06 + ahead, -0.36), point(0.06 - ahead, 0.36));
  pen.stroke();
  pen.beginPath();
  addCircle(pen, point(-0.26, 0), 0.22);
  addCircle(pen, point(0.06, 0), 0.13);
  addCircle(pen, point(0.32, 0), 0.16);
  pen.fill();
}

import type { Point } from "../../../core/annotations.js";
import type { Pen } from "../../../drawing/painter.js";
import { withAlpha } from "../../../drawing/palette.js";
import { createSheet, fillCircle } from "../../../drawing/shapes.js";

// Stamping a picture is much cheaper than filling a gradient on every frame.

const GLOW_RADIUS = 64;
const GLOBE_RADIUS = 192;

const glows: Map<string, HTMLCanvasElement> = new Map();
const globes: Map<string, HTMLCanvasElement> = new Map();

export function stampGlow(pen: Pen, color: string, centre: Point, radius: number): void {
  if (!glows.has(color)) glows.set(color, makeGlow(color));
  stamp(pen, glows.get(color) as HTMLCanvasElement, centre, radius);
}

export function stampGlobe(pen: Pen, color: string, centre: Point, radius: number): void {
  if (!globes.has(color)) globes.set(color, makeGlobe(color));
  stamp(pen, globes.get(color) as HTMLCanvasElement, centre, radius);
}

function stamp(pen: Pen, picture: HTMLCanvasElement, { x, y }: Point, radius: number): void {
  pen.drawImage(picture, x - radius, y - radius, 2 * radius, 2 * radius);
}

/** A sheet whose unit circle just fills it. */
function unitSheet(radius: number): Pen {
  const sheet = createSheet(2 * radius, 2 * radius);
  sheet.setTransform(radius, 0, 0, radius, radius, radius);
  return sheet;
}

function makeGlow(color: string): HTMLCanvasElement {
  const sheet = unitSheet(GLOW_RADIUS);
  const fade = sheet.createRadialGradient(0, 0, 0, 0, 0, 1);
  for (let stop = 0; stop <= 8; stop++) fade.addColorStop(stop / 8, withAlpha(color, (1 - stop / 8) ** 2));
  sheet.fillStyle = fade;
  sheet.fillRect(-1, -1, 2, 2);
  return sheet.canvas;
}

/** Lit from the upper left, and darker than the ships, which must show against it. */
function makeGlobe(color: string): HTMLCanvasElement {
  const sheet = unitSheet(GLOBE_RADIUS);
  const centre = { x: 0, y: 0 };
  sheet.fillStyle = "#080c19";
  fillCircle(sheet, centre, 1);
  const daylight = sheet.createRadialGradient(-0.45, -0.5, 0.05, -0.2, -0.25, 1.35);
  daylight.addColorStop(0, withAlpha(color, 0.85));
  daylight.addColorStop(0.5, withAlpha(color, 0.42));
  daylight.addColorStop(1, withAlpha(color, 0.06));
  const haze = sheet.createRadialGradient(0, 0, 0.8, 0, 0, 1);
  haze.addColorStop(0, withAlpha(color, 0));
  haze.addColorStop(1, withAlpha(color, 0.35));
  for (const light of [daylight, haze]) {
    sheet.fillStyle = light;
    fillCircle(sheet, centre, 1);
  }
  return sheet.canvas;
}

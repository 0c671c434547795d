import type { Point } from "../core/annotations.js";
import type { Box, Pen } from "./painter.js";

export const FULL_TURN: number = 2 * Math.PI;

export function addCircle(pen: CanvasPath, { x, y }: Point, radius: number): void {
  pen.moveTo(x + radius, y);
  pen.arc(x, y, radius, 0, FULL_TURN);
}

export function addLine(pen: CanvasPath, from: Point, to: Point): void {
  pen.moveTo(from.x, from.y);
  pen.lineTo(to.x, to.y);
}

export function fillCircle(pen: Pen, centre: Point, radius: number): void {
  pen.beginPath();
  addCircle(pen, centre, radius);
  pen.fill();
}

export function strokeCircle(pen: Pen, centre: Point, radius: number): void {
  pen.beginPath();
  addCircle(pen, centre, radius);
  pen.stroke();
}

export function strokeLine(pen: Pen, from: Point, to: Point): void {
  pen.beginPath();
  addLine(pen, from, to);
  pen.stroke();
}

/** Centred text whose size is in the map's units. Browsers round tiny fonts, so a large one is scaled. */
export function label(pen: Pen, text: string, { x, y }: Point, size: number): void {
  pen.save();
  pen.translate(x, y);
  pen.scale(size / 20, size / 20);
  pen.fillText(text, 0, 1);
  pen.restore();
}

export function isNear(box: Box, { x, y }: Point, margin: number): boolean {
  return x > box.left - margin && x < box.right + margin && y > box.top - margin && y < box.bottom + margin;
}

export function clamp(value: number, low: number, high: number): number {
  return Math.min(Math.max(value, low), high);
}

/** A canvas off the screen, for pictures that are made once and stamped many times. */
export function createSheet(width: number, height: number): Pen {
  return Object.assign(document.createElement("canvas"), { width, height }).getContext("2d") as Pen;
}

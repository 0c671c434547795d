import type { Point } from "../../../core/annotations.js";
import type { Circle } from "../kernels/types.js";
import type { Planet, Ship } from "./bodies.js";
import { DOCK_RANGE, SHIP_RADIUS } from "./constants.js";

/** Between centres. */
export function distance(from: Point, to: Point): number {
  const offsetX = to.x - from.x;
  const offsetY = to.y - from.y;
  return Math.sqrt(offsetX * offsetX + offsetY * offsetY);
}

/** In degrees, from 0 up to 360: 0 is +x and 90 is +y. */
export function angleTo(from: Point, to: Point): number {
  const angle = (Math.atan2(to.y - from.y, to.x - from.x) * 180) / Math.PI + 360;
  return angle < 360 ? angle : angle - 360;
}

/** The point `length` away from `from` at an angle in degrees. */
export function pointAt(from: Point, angle: number, length: number): Point {
  const radians = (angle * Math.PI) / 180;
  return { x: from.x + length * Math.cos(radians), y: from.y + length * Math.sin(radians) };
}

/** NaN for an empty list. */
export function meanPosition(points: readonly Point[]): Point {
  let x = 0;
  let y = 0;
  for (const point of points) {
    x += point.x;
    y += point.y;
  }
  return { x: x / points.length, y: y / points.length };
}

/** The point `gap` off the target's surface, on the side that faces `from`. */
export function approachPoint(from: Point, target: Circle, gap: number = 3): Point {
  const length = distance(from, target);
  const standOff = target.radius + gap;
  if (length === 0) return { x: target.x + standOff, y: target.y };
  const share = standOff / length;
  return { x: target.x + (from.x - target.x) * share, y: target.y + (from.y - target.y) * share };
}

/** Whether the ship is free to dock and in range, and the planet has a spot that its owner may take. */
export function canDock(ship: Ship, planet: Planet): boolean {
  const isOpen = planet.freeSpots > 0 && (planet.owner === null || planet.owner === ship.owner);
  // Summed in the engine's order, which decides the last bit.
  const reach = DOCK_RANGE - SHIP_RADIUS + planet.radius + SHIP_RADIUS;
  return ship.canMove && isOpen && distance(ship, planet) <= reach;
}

import { DEGREES, MAX_THRUST } from "#wasm/halite2";
import type { Point } from "../../../core/annotations.js";
import { COSINES, SINES } from "../kernels/directions.js";
import type { Planet, Ship } from "./bodies.js";

/** One ship's flight in this turn, from `x`, `y`. A thrust of 0 is staying. */
export interface Move extends Point {
  readonly ship: Ship;
  readonly thrust: number;
  readonly angle: number;
  readonly velocityX: number;
  readonly velocityY: number;
}

export type Order =
  | { readonly kind: "thrust"; readonly move: Move }
  | { readonly kind: "moveTo"; readonly goal: Point }
  | { readonly kind: "dock"; readonly planet: Planet }
  | { readonly kind: "undock" }
  | { readonly kind: "stay" };

/** `thrust` and `angle` are whole and in range. */
export function moveOf(ship: Ship, thrust: number, angle: number): Move {
  const velocityX = thrust * COSINES[angle];
  const velocityY = thrust * SINES[angle];
  return { ship, thrust, angle, x: ship.x, y: ship.y, velocityX, velocityY };
}

/** A move as the kernels have it. */
export function packMove({ thrust, angle }: Pick<Move, "thrust" | "angle">): number {
  return thrust === 0 ? 0 : thrust * DEGREES + angle;
}

export function thrustOf(packed: number): number {
  return (packed / DEGREES) | 0;
}

export function unpackMove(ship: Ship, move: number): Move {
  return moveOf(ship, thrustOf(move), move % DEGREES);
}

export function legalThrust(thrust: number): number {
  return Math.min(Math.max(Math.round(thrust), 0), MAX_THRUST);
}

/** The engine reads -90 as 65446, which points along 286 degrees. */
export function legalAngle(angle: number): number {
  const whole = Math.round(angle);
  // The remainder of a double is slow.
  return whole >= 0 && whole < DEGREES ? whole | 0 : ((whole % DEGREES) + DEGREES) % DEGREES;
}

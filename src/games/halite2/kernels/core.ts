import { DEGREES, MAX_BODIES, MAX_PLANETS, MAX_RESULTS } from "./limits.js";

/** The arrays through which numbers enter and leave the kernels, with their lengths. */
export const REAL_BUFFERS = {
  cosines: DEGREES,
  sines: DEGREES,
  bodyX: MAX_BODIES,
  bodyY: MAX_BODIES,
  bodyKey: MAX_BODIES,
  bodyVelocityX: MAX_BODIES,
  bodyVelocityY: MAX_BODIES,
  planetX: MAX_PLANETS,
  planetY: MAX_PLANETS,
  planetRadius: MAX_PLANETS,
  targetX: MAX_BODIES,
  targetY: MAX_BODIES,
  targetKey: MAX_BODIES,
  resultTime: MAX_RESULTS,
  resultDistance: MAX_RESULTS,
} as const;

export const INTEGER_BUFFERS = {
  goalShip: MAX_BODIES,
  results: MAX_RESULTS,
  resultPartner: MAX_RESULTS,
  resultEnds: MAX_BODIES,
} as const;

export type Buffers = Readonly<
  Record<keyof typeof REAL_BUFFERS, Float64Array> & Record<keyof typeof INTEGER_BUFFERS, Int32Array>
>;

/** What assembly/halite2 exports, and its twin as well. Each function is described where it is written. */
export interface Routines {
  indexBodies(index: number, bodyCount: number): void;
  findNearby(index: number, targetCount: number, limit: number, radius: number): number;
  closestTime(offsetX: number, offsetY: number, closingX: number, closingY: number): number;
  distanceAt(offsetX: number, offsetY: number, closingX: number, closingY: number, time: number): number;
  indexMotions(bodyCount: number): void;
  findApproaches(distance: number): number;
  navigate(shipCount: number, planetCount: number, goalCount: number, width: number, height: number): void;
}

/** One backend, in numbers only. */
export interface Core {
  readonly buffers: Buffers;
  readonly routines: Routines;
}

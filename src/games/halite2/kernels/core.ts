import { DEGREES, MAX_BODIES, MAX_PLANETS, MAX_REPLIES, MAX_RESULTS, MAX_SIDE } from "./limits.js";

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
  unitHealth: 2 * MAX_SIDE,
  unitWorth: 2 * MAX_SIDE,
  moverPull: MAX_SIDE,
  rivalX: MAX_SIDE,
  rivalY: MAX_SIDE,
  replyX: MAX_SIDE * MAX_REPLIES,
  replyY: MAX_SIDE * MAX_REPLIES,
  replyWeight: MAX_REPLIES,
  replyGain: MAX_REPLIES,
} as const;

export const INTEGER_BUFFERS = {
  goalShip: MAX_BODIES,
  results: MAX_RESULTS,
  resultPartner: MAX_RESULTS,
  resultEnds: MAX_BODIES,
  unitTraits: 2 * MAX_SIDE,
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
  describeSkirmish(
    moverCount: number,
    friendCount: number,
    bodyCount: number,
    rivalCount: number,
    replyCount: number,
    planetCount: number,
    width: number,
    height: number,
  ): void;
  weighSkirmish(caution: number, cohesion: number, killShare: number): void;
  searchSkirmish(climbs: number, trials: number, seed: number): void;
}

/** One backend, in numbers only. */
export interface Core {
  readonly buffers: Buffers;
  readonly routines: Routines;
}

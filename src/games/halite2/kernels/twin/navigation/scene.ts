import { MAX_PLANETS, MAX_SHIPS } from "../../limits.js";
import { bodyVelocityX, bodyVelocityY, bodyX, bodyY, planetRadius, planetX, planetY } from "../buffers.js";
import { PointGrid } from "../point-grid.js";

/** Kept from every hull and edge. The referee's 80-bit arithmetic differs from ours by about 1e-13. */
export const SAFETY_MARGIN = 1e-6;

/** A ship whose velocity is final. */
export const SETTLED = 0;
/** A ship with a goal. Until it is settled, the others must allow for its staying where it is. */
export const WAITING = 1;
/** A ship with a goal, which is letting the ships in its way move first. */
export const YIELDING = 2;
/** A ship with a goal and its move. */
export const NAVIGATED = 3;

export const ships: PointGrid = new PointGrid(MAX_SHIPS);
export const planets: PointGrid = new PointGrid(MAX_PLANETS);

/** By slot in `ships`. */
export const velocityX: Float64Array = new Float64Array(MAX_SHIPS);
export const velocityY: Float64Array = new Float64Array(MAX_SHIPS);
export const stateOf: Int32Array = new Int32Array(MAX_SHIPS);
/** By slot in `planets`. */
export const radiusOf: Float64Array = new Float64Array(MAX_PLANETS);

class Extent {
  width: number = 0;
  height: number = 0;
  largestRadius: number = 0;
}

export const extent: Extent = new Extent();

export function loadScene(shipCount: number, planetCount: number, width: number, height: number): void {
  ships.build(bodyX, bodyY, shipCount);
  for (let slot = 0; slot < shipCount; slot++) {
    velocityX[slot] = bodyVelocityX[ships.pointAt[slot]];
    velocityY[slot] = bodyVelocityY[ships.pointAt[slot]];
    stateOf[slot] = SETTLED;
  }
  planets.build(planetX, planetY, planetCount);
  extent.width = width;
  extent.height = height;
  extent.largestRadius = 0;
  for (let slot = 0; slot < planetCount; slot++) {
    radiusOf[slot] = planetRadius[planets.pointAt[slot]];
    extent.largestRadius = Math.max(extent.largestRadius, radiusOf[slot]);
  }
}

export function isOnMap(x: number, y: number, margin: number): boolean {
  return x >= margin && y >= margin && x <= extent.width - margin && y <= extent.height - margin;
}

export function lengthOf(x: number, y: number): number {
  return Math.sqrt(x * x + y * y);
}

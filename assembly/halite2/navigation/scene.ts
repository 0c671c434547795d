import { reserve } from "../../shared/memory";
import { bodyVelocityX, bodyVelocityY, bodyX, bodyY, planetRadius, planetX, planetY } from "../buffers";
import { MAX_PLANETS, MAX_SHIPS } from "../limits";
import { PointGrid } from "../point-grid";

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
export const velocityX: StaticArray<f64> = reserve<f64>(MAX_SHIPS);
export const velocityY: StaticArray<f64> = reserve<f64>(MAX_SHIPS);
export const stateOf: StaticArray<i32> = reserve<i32>(MAX_SHIPS);
/** By slot in `planets`. */
export const radiusOf: StaticArray<f64> = reserve<f64>(MAX_PLANETS);

class Extent {
  width: f64 = 0;
  height: f64 = 0;
  largestRadius: f64 = 0;
}

export const extent: Extent = new Extent();

export function loadScene(shipCount: i32, planetCount: i32, width: f64, height: f64): void {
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
    extent.largestRadius = max(extent.largestRadius, radiusOf[slot]);
  }
}

export function isOnMap(x: f64, y: f64, margin: f64): bool {
  return x >= margin && y >= margin && x <= extent.width - margin && y <= extent.height - margin;
}

export function lengthOf(x: f64, y: f64): f64 {
  return sqrt(x * x + y * y);
}

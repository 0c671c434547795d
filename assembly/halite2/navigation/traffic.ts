import { loadVector } from "../../shared/memory";
import { cross, dot, fourBits, offsets } from "../lanes";
import { MAX_THRUST, SHIP_RADIUS } from "../limits";
import { aimX, aimY } from "./aim";
import { NONE } from "./obstacles";
import { lengthOf, ships, stateOf } from "./scene";

const CONTACT: f64 = 2 * SHIP_RADIUS;
/** Towards its aim. Just under the least thrust, which seldom points straight there. */
const LEAST_PROGRESS = 0.9;

/** A ship in the given state that stands on this one's straight way to its aim, or `NONE`. */
export function shipAhead(ship: i32, state: i32): i32 {
  const x = ships.x[ship];
  const y = ships.y[ship];
  const distance = lengthOf(aimX[ship], aimY[ship]);
  if (distance === 0) return NONE;
  const headingX = aimX[ship] / distance;
  const headingY = aimY[ship] / distance;
  const halfLength = (min(distance, MAX_THRUST) + CONTACT) / 2;
  const middleX = x + headingX * halfLength;
  const middleY = y + headingY * halfLength;
  const reachX = abs(headingX) * halfLength + CONTACT;
  const reachY = abs(headingY) * halfLength + CONTACT;
  const lastRow = ships.rowAt(middleY + reachY);
  const left = ships.columnAt(middleX - reachX);
  const right = ships.columnAt(middleX + reachX) + 1;
  for (let row = ships.rowAt(middleY - reachY); row <= lastRow; row++) {
    const end = ships.startOfCell(row, right);
    let slot = ships.startOfCell(row, left);
    if (ASC_FEATURE_SIMD) {
      do {
        const low = inline.always(areInLane(slot, middleX, middleY, headingX, headingY, halfLength));
        const high = inline.always(areInLane(slot + 2, middleX, middleY, headingX, headingY, halfLength));
        const inState = i32x4.bitmask(i32x4.eq(loadVector(stateOf, slot), i32x4.splat(state)));
        const found = inline.always(fourBits(low, high, slot, end)) & inState;
        if (found !== 0) return slot + ctz(found);
        slot += 4;
      } while (slot < end);
      continue;
    }
    for (; slot < end; slot++) {
      if (stateOf[slot] !== state) continue;
      const offsetX = ships.x[slot] - middleX;
      const offsetY = ships.y[slot] - middleY;
      const isInLane = abs(offsetX * headingY - offsetY * headingX) < CONTACT;
      if (isInLane && abs(offsetX * headingX + offsetY * headingY) < halfLength) return slot;
    }
  }
  return NONE;
}

function areInLane(
  slot: i32,
  middleX: f64,
  middleY: f64,
  headingX: f64,
  headingY: f64,
  halfLength: f64,
): v128 {
  const offsetX = offsets(ships.x, slot, middleX);
  const offsetY = offsets(ships.y, slot, middleY);
  const ahead = dot(offsetX, offsetY, f64x2.splat(headingX), f64x2.splat(headingY));
  const aside = cross(offsetX, offsetY, f64x2.splat(headingX), f64x2.splat(headingY));
  return v128.and(
    f64x2.lt(f64x2.abs(ahead), f64x2.splat(halfLength)),
    f64x2.lt(f64x2.abs(aside), f64x2.splat(CONTACT)),
  );
}

/** Whether two ships want opposite ways, and the first one's best move gets it nowhere. */
export function isWedgedHeadOn(ship: i32, other: i32, moveX: f64, moveY: f64): bool {
  const isOpposed = aimX[ship] * aimX[other] + aimY[ship] * aimY[other] < 0;
  const progress = moveX * aimX[ship] + moveY * aimY[ship];
  return isOpposed && progress < LEAST_PROGRESS * lengthOf(aimX[ship], aimY[ship]);
}

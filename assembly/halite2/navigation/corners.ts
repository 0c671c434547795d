import { cosines, sines } from "../buffers";
import { DEGREES } from "../limits";
import { lengthOf } from "./scene";
import { wallRadius, walls } from "./walls";

/** A route turns at the corners of a polygon drawn round each wall. Side `n` joins corners `n` and `n + 1`. */
export const CORNERS = 20;
const SIDE_ANGLE = 18;
const HALF_SIDE_ANGLE = 9;
/** Lifts the sides off the wall, so that following one never counts as touching it. */
const LIFT = 1e-3;
/** From inside a polygon, the sides that are this much further than the nearest still count as facing. */
const ESCAPE_DEPTH = 0.3;

export function cornerX(wall: i32, corner: i32): f64 {
  return walls.x[wall] + cornerRadius(wall) * cosines[cornerAngle(corner)];
}

export function cornerY(wall: i32, corner: i32): f64 {
  return walls.y[wall] + cornerRadius(wall) * sines[cornerAngle(corner)];
}

function cornerRadius(wall: i32): f64 {
  return (wallRadius[wall] + LIFT) / cosines[HALF_SIDE_ANGLE];
}

function cornerAngle(corner: i32): i32 {
  return corner === 0 ? DEGREES - HALF_SIDE_ANGLE : corner * SIDE_ANGLE - HALF_SIDE_ANGLE;
}

/** One bit for each side of a wall's polygon that faces a point. They form one run, round the circle. */
export function sidesFacing(wall: i32, x: f64, y: f64): i32 {
  const offsetX = x - walls.x[wall];
  const offsetY = y - walls.y[wall];
  const sides = sidesBeyond(offsetX, offsetY, wallRadius[wall]);
  if (sides !== 0) return sides;
  return sidesBeyond(
    offsetX,
    offsetY,
    max(lengthOf(offsetX, offsetY) * cosines[HALF_SIDE_ANGLE] - ESCAPE_DEPTH, 0.0),
  );
}

function sidesBeyond(offsetX: f64, offsetY: f64, depth: f64): i32 {
  let sides = 0;
  for (let side = 0; side < CORNERS / 2; side++) {
    const height = offsetX * cosines[side * SIDE_ANGLE] + offsetY * sines[side * SIDE_ANGLE];
    sides |= (i32(height > depth) << side) | (i32(-height > depth) << (side + CORNERS / 2));
  }
  return sides;
}

/** The last corner in sight when going round the wall by rising or by falling angles. */
export function outermostCorner(sides: i32, isRising: bool): i32 {
  const previous = ((sides << 1) | (sides >> (CORNERS - 1))) & ((1 << CORNERS) - 1);
  return 31 - clz(isRising ? previous & ~sides : sides & ~previous);
}

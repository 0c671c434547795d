import type { Body, Ship } from "./bodies.js";
import { DOUBT, exactDistance, squaredLength } from "./geometry.js";
import { Extended } from "./imitation/extended.js";
import type { World } from "./world.js";

/** Event times are rounded to ticks. */
export const TICKS_PER_TURN = 10_000;
export const NO_CONTACT = -1;
const UNSURE = -2;

/** As shares of the squared distances involved, of which doubles lose about 1e-15. */
const EDGE_DOUBT = 1e-12;
const GRAZING_DOUBT = 1e-6;
/** As a share of the distances. Short of grazing, doubles lose about 1e-12 in the distance to contact. */
const ENTRY_DOUBT = 1e-10;

/** The engine's time for a ship that is off the map and does not cross any edge. */
const NEVER = 1e6;

/** When in this turn the two hulls first come within `range` of each other, or `NO_CONTACT`. */
export function contactTime(ship: Ship, other: Body, range: number): number {
  const time = quickContactTime(ship, other, ship.radius + other.radius + range);
  return time === UNSURE ? exactContactTime(ship, other, range) : time;
}

/** In doubles. Gives `UNSURE` whenever their rounding could change the tick. */
function quickContactTime(ship: Ship, other: Body, reach: number): number {
  const here = ship.position;
  const there = other.position;
  const ours = ship.velocity;
  const theirs = other.velocity;
  const dx = there.x - here.x + (there.xLow - here.xLow);
  const dy = there.y - here.y + (there.yLow - here.yLow);
  const closingX = ours.x - theirs.x + (ours.xLow - theirs.xLow);
  const closingY = ours.y - theirs.y + (ours.yLow - theirs.yLow);

  const scale = dx * dx + dy * dy + reach * reach;
  const outside = dx * dx + dy * dy - reach * reach;
  if (Math.abs(outside) <= EDGE_DOUBT * scale) return UNSURE;
  if (outside < 0) return 0;
  const approach = dx * closingX + dy * closingY;
  if (approach <= 0) return NO_CONTACT;

  const speed = Math.sqrt(closingX * closingX + closingY * closingY);
  const toClosest = approach / speed;
  const halfChordSquared = toClosest * toClosest - outside;
  if (halfChordSquared < -EDGE_DOUBT * scale) return NO_CONTACT;
  if (halfChordSquared < GRAZING_DOUBT * scale) return UNSURE;
  const time = (toClosest - Math.sqrt(halfChordSquared)) / speed;
  const doubt = (ENTRY_DOUBT * Math.sqrt(scale)) / speed;
  if (time - doubt > 1) return NO_CONTACT;
  const earliest = toTick(time - doubt);
  return time + doubt < 1 && earliest === toTick(time + doubt) ? Math.abs(earliest) : UNSURE;
}

/** Operation for operation as the engine does it. */
export function exactContactTime(ship: Ship, other: Body, range: number): number {
  const distance = exactDistance(ship.position, other.position);
  const horizon = [ship.velocity.speed, other.velocity.speed, ship.radius, other.radius, range].reduce(
    (sum: Extended, term: number): Extended => sum.plus(Extended.of(term)),
    Extended.of(0),
  );
  if (!Extended.of(distance).isAtMost(horizon)) return NO_CONTACT;
  const reach = ship.radius + other.radius + range;
  const time = solveContact(ship, other, Extended.of(reach));
  if (time >= 0 && time <= 1) return toTick(time);
  return range > 0 && distance < reach ? 0 : NO_CONTACT;
}

function solveContact(ship: Ship, other: Body, reach: Extended): number {
  const dx = ship.position.exactX.minus(other.position.exactX);
  const dy = ship.position.exactY.minus(other.position.exactY);
  const driftX = ship.velocity.exactX.minus(other.velocity.exactX);
  const driftY = ship.velocity.exactY.minus(other.velocity.exactY);
  // The factors of 2 and 4 in the usual formula cancel without rounding.
  const driftSquared = squaredLength(driftX, driftY);
  const approach = dx.times(driftX).plus(dy.times(driftY)).negated();
  const outside = squaredLength(dx, dy).minus(reach.times(reach));
  if (driftSquared.sign === 0) return outside.sign <= 0 ? 0 : NO_CONTACT;
  const discriminant = approach.times(approach).minus(driftSquared.times(outside));
  if (discriminant.sign < 0) return NO_CONTACT;
  const root = discriminant.sign === 0 ? discriminant : discriminant.squareRoot();
  const entry = approach.minus(root);
  if (entry.sign >= 0) return entry.over(driftSquared).toDouble();
  return approach.plus(root).sign < 0 ? NO_CONTACT : 0;
}

/** When the ship's centre crosses an edge, or `NO_CONTACT` if its move ends on the map. */
export function leavingTime(world: World, { position, velocity }: Ship): number {
  const x = position.x + velocity.x;
  const y = position.y + velocity.y;
  const isWellInside = x > DOUBT && y > DOUBT && x < world.width - DOUBT && y < world.height - DOUBT;
  if (isWellInside || world.contains(position.plus(velocity))) return NO_CONTACT;
  const crossings = [
    ...crossingTimes(position.exactX, velocity.exactX, world.width),
    ...crossingTimes(position.exactY, velocity.exactY, world.height),
  ];
  return toTick(Math.min(NEVER, ...crossings.filter((time: number): boolean => time >= 0)));
}

function crossingTimes(start: Extended, velocity: Extended, length: number): number[] {
  if (velocity.sign === 0) return [];
  return [0, length].map((edge: number): number => Extended.of(edge).minus(start).over(velocity).toDouble());
}

export function toTick(time: number): number {
  return Math.round(time * TICKS_PER_TURN) / TICKS_PER_TURN;
}

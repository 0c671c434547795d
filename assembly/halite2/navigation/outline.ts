// A way that is long but sure: fly at the goal, and follow the outline of each cluster of walls that is hit to
// where the line leaves it for the last time. It finds a way if there is one, in time linear in the outlines.
import { copy, reserve } from "../../shared/memory";
import { MAX_BODIES } from "../limits";
import { listed } from "../point-grid";
import { CORNERS, cornerX, cornerY } from "./corners";
import { NONE } from "./obstacles";
import { isOnMap, lengthOf } from "./scene";
import { firstWall, isInside, isSeen, TO_GOAL, wallRadius, walls, widestWall } from "./walls";

const MAX_POINTS: i32 = 2 * MAX_BODIES;
/** Angles are in quarter turns, measured round a diamond, which keeps their order and needs no trigonometry. */
const FULL_TURN = 4.0;
const ROUNDING = 1e-7;
/** Walls that overlap by less do not count as joined. */
const LEAST_OVERLAP = 1e-6;

export const trailX: StaticArray<f64> = reserve<f64>(MAX_POINTS);
export const trailY: StaticArray<f64> = reserve<f64>(MAX_POINTS);

class Trail {
  count: i32 = 0;
  /** Arcs followed, for the batch's budget. */
  work: i32 = 0;
  /** The line to the goal. */
  x: f64 = 0;
  y: f64 = 0;
  alongX: f64 = 0;
  alongY: f64 = 0;
  length: f64 = 0;
}

export const trail: Trail = new Trail();

/** One walk along an outline, and the best place found for leaving it. */
class Walk {
  /** How far along the line the place is. For one off the line, minus its distance from the goal. */
  score: f64 = 0;
  /** Where the walk's points end in the trail, if it stops there. */
  end: i32 = 0;
  /** The end of the arc being followed, and the wall that takes over there. */
  arcEndX: f64 = 0;
  arcEndY: f64 = 0;
  nextWall: i32 = 0;
}

const walk: Walk = new Walk();

/** Fills the trail, without its start. False if it ends short of the goal, at the outline's nearest point. */
export function traceTrail(x: f64, y: f64, goalX: f64, goalY: f64): bool {
  trail.count = 0;
  trail.work = 0;
  trail.x = x;
  trail.y = y;
  trail.length = lengthOf(goalX - x, goalY - y);
  trail.alongX = (goalX - x) / trail.length;
  trail.alongY = (goalY - y) / trail.length;
  let reached = 0.0;
  while (reached >= 0) {
    const blocker = firstWall(x + reached * trail.alongX, y + reached * trail.alongY, goalX, goalY, TO_GOAL);
    if (blocker === NONE) return addPoint(goalX, goalY);
    reached = goRound(outermostOnLine(blocker), reached);
  }
  return false;
}

/** Walks both ways and keeps the better. Returns how far along the line that leads, or less than 0 for nowhere. */
function goRound(wall: i32, reached: f64): f64 {
  const start = trail.count;
  follow(wall, 1, reached);
  const score = walk.score;
  const middle = walk.end;
  trail.count = middle;
  follow(wall, -1, reached);
  const count = walk.end - middle;
  if (walk.score < score || (walk.score === score && count >= middle - start)) {
    trail.count = middle;
    return score;
  }
  copy(trailX, start, trailX, middle, count);
  copy(trailY, start, trailY, middle, count);
  trail.count = start + count;
  return walk.score;
}

/** Follows the outline from where the line enters a wall, until it closes or meets the map's edge. */
function follow(first: i32, turn: i32, reached: f64): void {
  const entry = crossing(first, -1);
  let x = trail.x + entry * trail.alongX;
  let y = trail.y + entry * trail.alongY;
  const firstAngle = angleOf(x - walls.x[first], y - walls.y[first]);
  walk.score = f64.NEGATIVE_INFINITY;
  walk.end = trail.count;
  let wall = first;
  for (let arcs = 0; arcs <= 6 * walls.count; arcs++, trail.work++) {
    const from = angleOf(x - walls.x[wall], y - walls.y[wall]);
    const arc = findArc(wall, from, turn);
    const toStart = wall === first && arcs > 0 ? turned(from, firstAngle, turn) : FULL_TURN;
    const open = min(min(arc, toStart), arcOnMap(wall, from, turn));
    if (!addArc(wall, from, open, turn, max(reached, entry)) || open < arc || walk.nextWall === NONE) return;
    x = walk.arcEndX;
    y = walk.arcEndY;
    wall = walk.nextWall;
  }
}

/** How far the wall's rim runs free from an angle, before another wall covers it. */
function findArc(wall: i32, from: f64, turn: i32): f64 {
  const x = walls.x[wall];
  const y = walls.y[wall];
  const radius = wallRadius[wall];
  const reach = radius + widestWall();
  let arc = FULL_TURN;
  walk.nextWall = NONE;
  const listedCount = walls.listAround(x, y, reach, reach);
  for (let place = 0; place < listedCount; place++) {
    const other = listed[place];
    const offsetX = walls.x[other] - x;
    const offsetY = walls.y[other] - y;
    const otherRadius = wallRadius[other];
    if (!isInside(offsetX, offsetY, radius + otherRadius - LEAST_OVERLAP) || !isSeen(other)) continue;
    const squared = offsetX * offsetX + offsetY * offsetY;
    if (sqrt(squared) <= abs(radius - otherRadius)) continue;
    const along = (squared + radius * radius - otherRadius * otherRadius) / (2 * squared);
    const aside = turn * sqrt(max((radius * radius) / squared - along * along, 0.0));
    const meetX = along * offsetX + aside * offsetY;
    const meetY = along * offsetY - aside * offsetX;
    const length = turned(from, angleOf(meetX, meetY), turn);
    if (length >= arc) continue;
    arc = length;
    walk.nextWall = other;
    walk.arcEndX = x + meetX;
    walk.arcEndY = y + meetY;
  }
  return arc;
}

/** How far round from an angle the first of the rim's four extremes that is off the map lies. */
function arcOnMap(wall: i32, from: f64, turn: i32): f64 {
  const radius = wallRadius[wall];
  let arc = FULL_TURN;
  for (let quarter = 0; quarter < 4; quarter++) {
    const x = walls.x[wall] + radius * (i32(quarter === 0) - i32(quarter === 2));
    const y = walls.y[wall] + radius * (i32(quarter === 1) - i32(quarter === 3));
    if (!isOnMap(x, y, 0)) arc = min(arc, turned(from, quarter, turn));
  }
  return arc;
}

/** Adds the corners along an arc, and notes the best place to stop. False at the map's edge, or with no room. */
function addArc(wall: i32, from: f64, arc: f64, turn: i32, reached: f64): bool {
  const exit = crossing(wall, 1);
  const exitX = trail.x + exit * trail.alongX - walls.x[wall];
  const exitY = trail.y + exit * trail.alongY - walls.y[wall];
  const isExit = exit > reached && exit <= trail.length && exit > walk.score;
  const toExit = isExit ? turned(from, angleOf(exitX, exitY), turn) : FULL_TURN + 1;
  let corner = firstCorner(wall, from, turn);
  if (toExit <= arc) {
    walk.score = exit;
    walk.end = trail.count;
  }
  for (let step = 0; step < CORNERS; step++, corner = (corner + turn + CORNERS) % CORNERS) {
    const toCorner = turned(from, cornerAngle(wall, corner), turn);
    if (toCorner > arc) break;
    const x = cornerX(wall, corner);
    const y = cornerY(wall, corner);
    if (!addPoint(x, y)) return false;
    const nearness = -lengthOf(
      trail.x + trail.length * trail.alongX - x,
      trail.y + trail.length * trail.alongY - y,
    );
    if (nearness > walk.score && isOnMap(x, y, 0)) {
      walk.score = nearness;
      walk.end = trail.count;
    } else if (toExit <= arc && toCorner < toExit) walk.end = trail.count;
  }
  return walk.nextWall === NONE || isOnMap(walk.arcEndX, walk.arcEndY, 0);
}

function firstCorner(wall: i32, from: f64, turn: i32): i32 {
  // A diamond's angle is within a quarter of a corner's of the true one.
  let corner = (i32((from / FULL_TURN) * CORNERS) - 2 * turn + CORNERS) % CORNERS;
  while (turned(from, cornerAngle(wall, corner), turn) > FULL_TURN / 2)
    corner = (corner + turn + CORNERS) % CORNERS;
  return corner;
}

function cornerAngle(wall: i32, corner: i32): f64 {
  return angleOf(cornerX(wall, corner) - walls.x[wall], cornerY(wall, corner) - walls.y[wall]);
}

/** Goes back along the line from a wall, through those that overlap there, to the one that it enters from outside. */
function outermostOnLine(blocker: i32): i32 {
  let wall = blocker;
  for (let cover = blocker; cover !== NONE; cover = wallOver(wall, crossing(wall, -1))) wall = cover;
  return wall;
}

/** Another wall that holds a point of the line, and that the line entered earlier. */
function wallOver(wall: i32, along: f64): i32 {
  const x = trail.x + along * trail.alongX;
  const y = trail.y + along * trail.alongY;
  const reach = widestWall();
  const listedCount = walls.listAround(x, y, reach, reach);
  for (let place = 0; place < listedCount; place++) {
    const other = listed[place];
    const holds = isInside(walls.x[other] - x, walls.y[other] - y, wallRadius[other]);
    if (holds && other !== wall && isSeen(other) && crossing(other, -1) < along) return other;
  }
  return NONE;
}

/** How far along the line it enters a wall, for a `side` of -1, or leaves it, for 1. NaN if it misses. */
function crossing(wall: i32, side: f64): f64 {
  const offsetX = walls.x[wall] - trail.x;
  const offsetY = walls.y[wall] - trail.y;
  const across = offsetX * trail.alongY - offsetY * trail.alongX;
  const halfChord = sqrt(wallRadius[wall] * wallRadius[wall] - across * across);
  return offsetX * trail.alongX + offsetY * trail.alongY + side * halfChord;
}

function addPoint(x: f64, y: f64): bool {
  if (trail.count === MAX_POINTS) return false;
  trailX[trail.count] = x;
  trailY[trail.count++] = y;
  return true;
}

function angleOf(x: f64, y: f64): f64 {
  const slope = y / (abs(x) + abs(y));
  if (x < 0) return 2 - slope;
  return slope < 0 ? FULL_TURN + slope : slope;
}

/** From one angle to another, going one way. An angle that is behind only by rounding counts as reached. */
function turned(from: f64, to: f64, turn: i32): f64 {
  const difference = turn * (to - from);
  const length = difference < 0 ? difference + FULL_TURN : difference;
  return length > FULL_TURN - ROUNDING ? 0 : length;
}

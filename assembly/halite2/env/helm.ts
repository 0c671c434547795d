// Steers ships one at a time, clear of planets, edges and their own fleet. Single precision is well within the margin.
import { loadVector, reserve } from "../../shared/memory";
import { DEGREES, MAX_PLANETS, MAX_SHIPS, MAX_THRUST, SHIP_RADIUS } from "../limits";
import {
  HEIGHT,
  PLANET_COUNT,
  PLANET_HEALTH,
  PLANET_RADIUS,
  PLANET_X,
  PLANET_Y,
  planetAt,
  SHIP_COUNT,
  SHIP_OWNER,
  SHIP_SIZE,
  SHIP_X,
  SHIP_Y,
  shipAt,
  WIDTH,
} from "../simulation/state";

/** A ship's place in the state's list, the point that it heads for, and how far short of that it stops. */
export const GOAL_SIZE = 4;
export const goals: StaticArray<f64> = reserve<f64>(MAX_SHIPS * GOAL_SIZE);
/** By goal, an order. */
export const moves: StaticArray<i32> = reserve<i32>(MAX_SHIPS);

const MARGIN: f32 = 0.1;
/** What a course round a planet leaves beyond the margin, since a heading is rounded to a degree. */
const BERTH: f32 = 0.4;
/** Pairs of degrees off the best heading and thrust given up, in the order tried. From `TIGHT` on, for tight flying. */
// biome-ignore format: one line of pairs for each way of flying
const DETOURS: StaticArray<i32> = [
  0, 0, 15, 0, -15, 0, 35, 0, -35, 0, 60, 0, -60, 0, 90, 0, -90, 0,
  0, 0, 4, 0, -4, 0, 8, 0, -8, 0, 0, 1, 8, 1, -8, 1, 14, 0, -14, 0, 0, 2, 17, 1, -17, 1, 12, 2, -12, 2, 23, 0, -23, 0,
  0, 3, 28, 2, -28, 2, 35, 0, -35, 0, 40, 3, -40, 3, 60, 1, -60, 1, 60, 0, -60, 0, 90, 3, -90, 3, 90, 0, -90, 0,
];
const TIGHT = 18;
const LANES = 4;
const FAR: f32 = 1e9;
const SLOPES = 256;

const cosines: StaticArray<f32> = reserve<f32>(DEGREES);
const sines: StaticArray<f32> = reserve<f32>(DEGREES);
for (let angle = 0; angle < DEGREES; angle++) {
  cosines[angle] = f32(JSMath.cos((f64(angle) * Math.PI) / 180));
  sines[angle] = f32(JSMath.sin((f64(angle) * Math.PI) / 180));
}
/** In whole degrees, for slopes from 0 to 1. */
const arctangents: StaticArray<i32> = reserve<i32>(SLOPES + 1);
for (let slope = 0; slope <= SLOPES; slope++) {
  arctangents[slope] = i32((JSMath.atan(f64(slope) / f64(SLOPES)) * 180) / Math.PI + 0.5);
}

/**
 * Circles in flight: the planets, and then the fleet. A ship counts as staying until it is steered, so staying is
 * always safe. From `OBSTACLES` on are those that the ship being steered could meet, as seen from it.
 */
const OBSTACLES: i32 = MAX_SHIPS + MAX_PLANETS + LANES;
const xs: StaticArray<f32> = reserve<f32>(2 * OBSTACLES);
const ys: StaticArray<f32> = reserve<f32>(2 * OBSTACLES);
const velocityXs: StaticArray<f32> = reserve<f32>(2 * OBSTACLES);
const velocityYs: StaticArray<f32> = reserve<f32>(2 * OBSTACLES);
/** How near to the centre a ship's may come. */
const gaps: StaticArray<f32> = reserve<f32>(2 * OBSTACLES);
let bodyCount = 0;
const bodyOfShip: StaticArray<i32> = reserve<i32>(MAX_SHIPS);

export function steer(state: StaticArray<f64>, me: i32, goalCount: i32, isTight: bool): void {
  const planetCount = listBodies(state, me);
  const lastDetour = isTight ? DETOURS.length : TIGHT;
  for (let goal = 0; goal < goalCount; goal++) {
    const at = goal * GOAL_SIZE;
    const own = bodyOfShip[i32(goals[at])];
    const x = xs[own];
    const y = ys[own];
    const across = f32(goals[at + 1]) - x;
    const down = f32(goals[at + 2]) - y;
    const distance = sqrt<f32>(across * across + down * down);
    const length = distance - f32(goals[at + 3]);
    moves[goal] = 0;
    if (!(length >= 1 && distance > 0 && distance < FAR)) continue;
    const fullThrust = i32(min<f32>(length, f32(MAX_THRUST)));
    const best = heading(x, y, across / distance, down / distance, length, planetCount);
    const end = listObstacles(own, f32(fullThrust));
    for (let detour = isTight ? TIGHT : 0; detour < lastDetour; detour += 2) {
      const angle = (best + DETOURS[detour] + DEGREES) % DEGREES;
      const thrust = fullThrust - DETOURS[detour + 1];
      if (thrust < 1) continue;
      const velocityX = f32(thrust) * cosines[angle];
      const velocityY = f32(thrust) * sines[angle];
      const endX = x + velocityX;
      const endY = y + velocityY;
      const room = min(min(endX, endY), min(f32(state[WIDTH]) - endX, f32(state[HEIGHT]) - endY));
      if (room < MARGIN || hitsObstacle(velocityX, velocityY, end)) continue;
      moves[goal] = thrust * DEGREES + angle;
      velocityXs[own] = velocityX;
      velocityYs[own] = velocityY;
      break;
    }
  }
}

/** Returns how many are planets. */
function listBodies(state: StaticArray<f64>, me: i32): i32 {
  const clearance = f32(SHIP_RADIUS) + MARGIN;
  bodyCount = 0;
  for (let planet = 0; planet < i32(state[PLANET_COUNT]); planet++) {
    const at = planetAt(planet);
    if (state[at + PLANET_HEALTH] === 0) continue;
    setBody(
      bodyCount++,
      f32(state[at + PLANET_X]),
      f32(state[at + PLANET_Y]),
      0,
      0,
      f32(state[at + PLANET_RADIUS]) + clearance,
    );
  }
  const planetCount = bodyCount;
  for (let ship = 0, at = shipAt(state, 0); ship < i32(state[SHIP_COUNT]); ship++, at += SHIP_SIZE) {
    if (i32(state[at + SHIP_OWNER]) !== me) continue;
    bodyOfShip[ship] = bodyCount;
    setBody(
      bodyCount++,
      f32(state[at + SHIP_X]),
      f32(state[at + SHIP_Y]),
      0,
      0,
      f32(SHIP_RADIUS) + clearance,
    );
  }
  pad(bodyCount);
  return planetCount;
}

/** Straight on, or along the tangent to the first planet in the way. */
function heading(x: f32, y: f32, alongX: f32, alongY: f32, length: f32, planetCount: i32): i32 {
  let nearest = length;
  let forwards: f32 = 1;
  let sideways: f32 = 0;
  for (let planet = 0; planet < planetCount; planet++) {
    const across = xs[planet] - x;
    const down = ys[planet] - y;
    const aside = down * alongX - across * alongY;
    const berth = gaps[planet] + BERTH;
    if (abs(aside) >= berth) continue;
    const ahead = across * alongX + down * alongY;
    if (ahead <= 0 || ahead >= nearest) continue;
    nearest = ahead;
    const tangent = sqrt<f32>(max<f32>(0, ahead * ahead + aside * aside - berth * berth));
    const turn = aside > 0 ? -berth : berth;
    forwards = ahead * tangent - aside * turn;
    sideways = aside * tangent + ahead * turn;
  }
  return angleOf(forwards * alongX - sideways * alongY, forwards * alongY + sideways * alongX);
}

/** From 0 to 360 degrees. */
function angleOf(x: f32, y: f32): i32 {
  const slope = min(abs(x), abs(y)) / max(abs(x), abs(y));
  let angle = arctangents[i32(slope * f32(SLOPES) + f32(0.5))];
  if (abs(y) > abs(x)) angle = 90 - angle;
  if (x < 0) angle = 180 - angle;
  return y < 0 ? DEGREES - angle : angle;
}

function setBody(body: i32, x: f32, y: f32, velocityX: f32, velocityY: f32, gap: f32): void {
  xs[body] = x;
  ys[body] = y;
  velocityXs[body] = velocityX;
  velocityYs[body] = velocityY;
  gaps[body] = gap;
}

/** Fills out the last vector with bodies that nothing can meet. */
function pad(end: i32): void {
  for (let lane = 0; lane < LANES; lane++) xs[end + lane] = FAR;
}

/** Returns the end of the list. A body's whole flight lies within half of the top speed of the flight's middle. */
function listObstacles(own: i32, thrust: f32): i32 {
  const x = xs[own];
  const y = ys[own];
  const half: f32 = 0.5;
  const slack = half * f32(MAX_THRUST);
  let body = 0;
  let end = OBSTACLES;
  if (ASC_FEATURE_SIMD) {
    // One loop over the bits of 32 bodies is mispredicted less often than eight over those of 4.
    while (body < bodyCount) {
      const first = body;
      let near = 0;
      for (const last = min(bodyCount, first + 32); body < last; body += LANES) {
        const movesX = loadVector(velocityXs, body);
        const movesY = loadVector(velocityYs, body);
        const across = f32x4.add(
          f32x4.sub(loadVector(xs, body), f32x4.splat(x)),
          f32x4.mul(movesX, f32x4.splat(half)),
        );
        const down = f32x4.add(
          f32x4.sub(loadVector(ys, body), f32x4.splat(y)),
          f32x4.mul(movesY, f32x4.splat(half)),
        );
        const isMoving = v128.or(f32x4.ne(movesX, f32x4.splat(0)), f32x4.ne(movesY, f32x4.splat(0)));
        const reach = f32x4.add(
          f32x4.add(loadVector(gaps, body), f32x4.splat(thrust)),
          v128.and(isMoving, f32x4.splat(slack)),
        );
        const squared = f32x4.add(f32x4.mul(across, across), f32x4.mul(down, down));
        near |= i32x4.bitmask(f32x4.lt(squared, f32x4.mul(reach, reach))) << (body - first);
      }
      for (; near !== 0; near &= near - 1) end = inline.always(addObstacle(end, first + ctz(near), own));
    }
  }
  for (; body < bodyCount; body++) {
    const across = xs[body] - x + velocityXs[body] * half;
    const down = ys[body] - y + velocityYs[body] * half;
    const reach = gaps[body] + thrust + (velocityXs[body] !== 0 || velocityYs[body] !== 0 ? slack : f32(0));
    if (across * across + down * down < reach * reach) end = addObstacle(end, body, own);
  }
  pad(end);
  return end;
}

function addObstacle(end: i32, body: i32, own: i32): i32 {
  inline.always(
    setBody(end, xs[body] - xs[own], ys[body] - ys[own], velocityXs[body], velocityYs[body], gaps[body]),
  );
  return end + i32(body !== own);
}

/** A move away from an obstacle is allowed even from inside the margin. */
function hitsObstacle(velocityX: f32, velocityY: f32, end: i32): bool {
  let body = OBSTACLES;
  if (ASC_FEATURE_SIMD) {
    let hits = i32x4.splat(0);
    for (; body < end; body += LANES) {
      const across = loadVector(xs, body);
      const down = loadVector(ys, body);
      const gap = loadVector(gaps, body);
      const closingX = f32x4.sub(f32x4.splat(velocityX), loadVector(velocityXs, body));
      const closingY = f32x4.sub(f32x4.splat(velocityY), loadVector(velocityYs, body));
      const closing = f32x4.add(f32x4.mul(across, closingX), f32x4.mul(down, closingY));
      const speed = f32x4.add(f32x4.mul(closingX, closingX), f32x4.mul(closingY, closingY));
      const time = f32x4.pmin(f32x4.splat(1), f32x4.div(closing, speed));
      const missX = f32x4.sub(across, f32x4.mul(time, closingX));
      const missY = f32x4.sub(down, f32x4.mul(time, closingY));
      const isNear = f32x4.lt(
        f32x4.add(f32x4.mul(missX, missX), f32x4.mul(missY, missY)),
        f32x4.mul(gap, gap),
      );
      hits = v128.or(hits, v128.and(isNear, f32x4.gt(closing, f32x4.splat(0))));
    }
    if (v128.any_true(hits)) return true;
  }
  for (; body < end; body++) {
    const closingX = velocityX - velocityXs[body];
    const closingY = velocityY - velocityYs[body];
    const closing = xs[body] * closingX + ys[body] * closingY;
    if (closing <= 0) continue;
    const time = min<f32>(1, closing / (closingX * closingX + closingY * closingY));
    const missX = xs[body] - time * closingX;
    const missY = ys[body] - time * closingY;
    if (missX * missX + missY * missY < gaps[body] * gaps[body]) return true;
  }
  return false;
}

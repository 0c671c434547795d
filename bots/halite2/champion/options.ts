import {
  distance,
  MAX_HEALTH,
  MAX_THRUST,
  type Planet,
  type Point,
  type Ship,
  WEAPON_RANGE,
} from "halyard/halite2";
import type { ChampionTurn } from "./parameters.js";
import { AT_REST, meanPosition, stepTowards, turned } from "./vectors.js";

/** The weight of each trait of a move, as strong bots show it on average. `Habits` starts from these. */
export const USUAL_HABITS = {
  fullThrust: -1,
  halfThrust: -1.7,
  crawl: -1.5,
  keepsCourse: 0.1,
  closesIn: 0.1,
  closesInFromAfar: 1.2,
  closesInWhenAhead: 1.1,
  closesInWhenBehind: 0.1,
  closesInWhenHurt: -0.5,
  closesInToDefend: 1,
  endsAlongside: 0,
  endsInRange: -0.9,
  endsInRangeWhenAhead: 0.5,
  endsInReach: 0.6,
  endsInReachWhenAhead: 0,
  endsJustOutOfReach: 0.8,
  endsInReachOfOne: -0.3,
  endsMatched: -1.2,
  endsOutnumbered: -1.3,
  endsInRangeOutnumbered: -0.1,
  nearsMiner: 1.2,
  nearsMinerWhenAhead: -0.1,
  endsAtMiner: 0,
  nearsFriends: 1.1,
  nearsFriendsWhenAhead: -0.3,
  followsFriends: 0.9,
  nearsHome: 0.2,
  hugsPlanet: 0.2,
} as const;

export const TRAIT_COUNT: number = Object.keys(USUAL_HABITS).length;

/** The moves that an enemy might make, from the boldest to the most timid. */
export interface Options {
  readonly ship: Ship;
  readonly velocities: readonly Point[];
  /** `TRAIT_COUNT` for each, in the order of `USUAL_HABITS`. */
  readonly traits: Float64Array;
}

const REACH: number = MAX_THRUST + WEAPON_RANGE;
const SIGHT: number = REACH + MAX_THRUST;
const COUNTED = 12;

/** Relative to the way to our nearest ship. */
const MOVES: readonly Point[] = [...ring(MAX_THRUST, 20), ...ring(4.7, 14), ...ring(2.3, 7), AT_REST];

function ring(thrust: number, count: number): Point[] {
  return Array.from(
    { length: count },
    (_: unknown, index: number): Point => turned({ x: thrust, y: 0 }, (360 * index) / count),
  );
}

export function optionsOf(turn: ChampionTurn, ship: Ship, courseOf: (ship: Ship) => Point): Options {
  const inSight = (other: Ship): boolean => distance(ship, other) < SIGHT;
  const ours = turn.nearest(ship, COUNTED, { owner: "me", docked: false }).filter(inSight);
  const friends = turn.nearest(ship, COUNTED, { owner: ship.owner, docked: false }).filter(inSight);
  const [miner] = turn.nearest(ship, 1, { owner: "me", docked: true });
  const [home] = turn.nearest(ship, 1, { owner: ship.owner, docked: true });
  const planets = turn.planets.filter(
    (planet: Planet): boolean => distance(ship, planet) < planet.radius + MAX_THRUST + 2,
  );
  const [prey] = ours.length > 0 ? ours : turn.nearest(ship, 1, { owner: "me", kind: "ship" });
  const gap = distance(ship, prey);
  const strike = stepTowards(ship, prey, Math.min(gap - 2, MAX_THRUST));
  const lead = countWithin(friends, prey, Math.max(REACH, gap + 1)) + 1 - countWithin(ours, strike, REACH);
  const ahead = Number(lead > 0);
  const company = friends.filter((friend: Ship): boolean => distance(ship, friend) < REACH);
  const rally = meanPosition([ship, ...company]);
  const drift = meanPosition([AT_REST, ...company.map(courseOf)]);
  const course = courseOf(ship);
  const minerPull = miner === undefined ? 0 : Math.min(SIGHT / distance(ship, miner), 1);
  const isDefending = Number(home !== undefined && distance(home, prey) < REACH);
  const heading = { x: (prey.x - ship.x) / (gap || 1), y: (prey.y - ship.y) / (gap || 1) };

  const ends: (Point & { readonly near: number; readonly clearance: number })[] = [];
  for (const move of MOVES) {
    const end = {
      x: ship.x + move.x * heading.x - move.y * heading.y,
      y: ship.y + move.x * heading.y + move.y * heading.x,
    };
    const clearance = clearanceOf(turn, planets, ship, end);
    if (clearance < 0 && move !== AT_REST) continue;
    let near = distance(end, prey);
    for (const other of ours) near = Math.min(near, distance(end, other));
    ends.push({ x: end.x, y: end.y, near, clearance });
  }
  ends.sort((first: (typeof ends)[0], second: (typeof ends)[0]): number => first.near - second.near);

  const traits = new Float64Array(ends.length * TRAIT_COUNT);
  const velocities = ends.map((end: (typeof ends)[0], index: number): Point => {
    const velocity = { x: end.x - ship.x, y: end.y - ship.y };
    const nears = (place: Point | undefined): number =>
      place === undefined ? 0 : (distance(ship, place) - distance(end, place)) / MAX_THRUST;
    const thrust = distance(ship, end);
    const closing = (gap - end.near) / MAX_THRUST;
    const threats = countWithin(ours, end, REACH);
    const support = 1 + countWithin(friends, end, MAX_THRUST + 2);
    const inRange = Number(end.near < WEAPON_RANGE);
    traits.set(
      [
        Number(thrust > 6),
        Number(thrust > 3 && thrust < 6),
        Number(thrust > 1 && thrust < 3),
        alignment(velocity, course),
        closing,
        closing * Number(gap > REACH + 2),
        closing * ahead,
        closing * Number(lead < 0),
        closing * (1 - ship.health / MAX_HEALTH),
        closing * isDefending,
        Number(end.near < 3),
        inRange,
        inRange * ahead,
        Number(threats > 0),
        Number(threats > 0) * ahead,
        Number(Math.abs(end.near - REACH) < 1.5),
        Number(threats === 1),
        Number(threats >= support),
        Number(threats > support),
        inRange * Number(threats >= support),
        nears(miner) * minerPull,
        nears(miner) * minerPull * ahead,
        Number(miner !== undefined && distance(end, miner) < WEAPON_RANGE),
        company.length > 0 ? nears(rally) : 0,
        company.length > 0 ? nears(rally) * ahead : 0,
        alignment(velocity, drift),
        home !== undefined && distance(ship, home) < 2 * SIGHT ? nears(home) : 0,
        Number(end.clearance < 1.5),
      ],
      index * TRAIT_COUNT,
    );
    return velocity;
  });
  return { ship, velocities, traits };
}

function alignment(first: Point, second: Point): number {
  return (first.x * second.x + first.y * second.y) / (MAX_THRUST * MAX_THRUST);
}

function countWithin(ships: readonly Ship[], place: Point, radius: number): number {
  let count = 0;
  for (const { x, y } of ships) count += Number((x - place.x) ** 2 + (y - place.y) ** 2 < radius * radius);
  return count;
}

/** How far a move stays from planets and edges, judged at its middle and its end. */
function clearanceOf(
  { width, height }: ChampionTurn,
  planets: readonly Planet[],
  start: Point,
  end: Point,
): number {
  const middle = { x: (start.x + end.x) / 2, y: (start.y + end.y) / 2 };
  let clearance = Math.min(end.x, end.y, width - end.x, height - end.y);
  for (const planet of planets) {
    clearance = Math.min(
      clearance,
      Math.min(distance(end, planet), distance(middle, planet)) - planet.radius,
    );
  }
  return clearance;
}

import {
  distance,
  MAX_THRUST,
  meanPosition,
  type Planet,
  type Point,
  type Ship,
  WEAPON_RANGE,
} from "halyard/halite2";
import type { ChampionTurn } from "../parameters.js";
import { AT_REST, stepTowards, turned } from "../vectors.js";

/** How far off a ship can fire within a turn. */
export const REACH: number = MAX_THRUST + WEAPON_RANGE;
export const SIGHT: number = REACH + MAX_THRUST;
const COUNTED = 12;

/** A fight as one enemy ship sees it. */
export interface Context {
  readonly ship: Ship;
  /** Our ships in its sight that can fire, and its own side's. */
  readonly ours: readonly Ship[];
  readonly friends: readonly Ship[];
  /** The nearest of ours, and the distance to it. */
  readonly target: Ship;
  readonly gap: number;
  /** Its side's ships that could join a strike on the target, less ours. */
  readonly lead: number;
  /** Our nearest docked ship, and its own if that is near. */
  readonly miner: Ship | undefined;
  readonly home: Ship | undefined;
  readonly isDefending: boolean;
  /** The middle of its group, if it has one. */
  readonly groupCentre: Point | undefined;
  /** Its last move, and its group's. */
  readonly course: Point;
  readonly groupCourse: Point;
  readonly intent: Intent;
  /** Where our ships that can fire would be after a charge at it. */
  readonly chargers: readonly Point[];
}

/** What a ship would do if it were ours and had no enemy to mind. */
export interface Intent {
  readonly velocity: Point;
  readonly docks: boolean;
}

/** Where a move ends, with its distance from our nearest ship and from planets and edges. */
export interface Candidate extends Point {
  readonly gap: number;
  readonly clearance: number;
}

export function contextOf(
  turn: ChampionTurn,
  ship: Ship,
  courseOf: (ship: Ship) => Point,
  intent: Intent,
): Context {
  const inSight = (other: Ship): boolean => distance(ship, other) < SIGHT;
  const ours = turn.nearest(ship, COUNTED, { owner: "me", docked: false }).filter(inSight);
  const friends = turn.nearest(ship, COUNTED, { owner: ship.owner, docked: false }).filter(inSight);
  const target = ours[0] ?? targetOf(turn, ship);
  const [home] = turn.nearest(ship, 1, { owner: ship.owner, docked: true });
  const gap = distance(ship, target);
  const strike = stepTowards(ship, target, Math.min(gap - 2, MAX_THRUST));
  const group = friends.filter((friend: Ship): boolean => distance(ship, friend) < REACH);
  return {
    ship,
    ours,
    friends,
    target,
    gap,
    lead: 1 + countWithin(friends, target, Math.max(REACH, gap + 1)) - countWithin(ours, strike, REACH),
    miner: turn.nearest(ship, 1, { owner: "me", docked: true })[0],
    home: home !== undefined && distance(ship, home) < 2 * SIGHT ? home : undefined,
    isDefending: home !== undefined && distance(home, target) < REACH,
    groupCentre: group.length > 0 ? meanPosition([ship, ...group]) : undefined,
    course: courseOf(ship),
    groupCourse: meanPosition([AT_REST, ...group.map(courseOf)]),
    intent,
    chargers: ours.map(
      (other: Ship): Point => stepTowards(other, ship, Math.min(distance(other, ship), MAX_THRUST)),
    ),
  };
}

/** The nearest of our ships to an enemy. */
export function targetOf(turn: ChampionTurn, ship: Ship): Ship {
  return turn.nearest(ship, 1, { owner: "me", kind: "ship" })[0];
}

export function countWithin(ships: readonly Point[], place: Point, radius: number): number {
  let count = 0;
  for (const { x, y } of ships) count += Number((x - place.x) ** 2 + (y - place.y) ** 2 < radius * radius);
  return count;
}

/** With x towards the target. */
const MOVES: readonly Point[] = [...ring(MAX_THRUST, 20), ...ring(4.7, 14), ...ring(2.3, 7), AT_REST];

function ring(thrust: number, count: number): Point[] {
  return Array.from(
    { length: count },
    (_: unknown, index: number): Point => turned({ x: thrust, y: 0 }, (360 * index) / count),
  );
}

/** An even sample of the moves that the ship can make, from a retreat on one side, by the boldest, to one on the other. */
export function candidatesOf(turn: ChampionTurn, { ship, target, ours }: Context): Candidate[] {
  const planets = turn.planets.filter(
    (planet: Planet): boolean => distance(ship, planet) < planet.radius + MAX_THRUST + 2,
  );
  const heading = stepTowards(AT_REST, { x: target.x - ship.x, y: target.y - ship.y }, 1);
  const candidates: Candidate[] = [];
  for (const move of MOVES) {
    const end = {
      x: ship.x + move.x * heading.x - move.y * heading.y,
      y: ship.y + move.x * heading.y + move.y * heading.x,
    };
    const middle = { x: (ship.x + end.x) / 2, y: (ship.y + end.y) / 2 };
    let clearance = Math.min(end.x, end.y, turn.width - end.x, turn.height - end.y);
    for (const planet of planets)
      clearance = Math.min(
        clearance,
        Math.min(distance(end, planet), distance(middle, planet)) - planet.radius,
      );
    if (clearance < 0 && move !== AT_REST) continue;
    let gap = distance(end, target);
    for (const other of ours) gap = Math.min(gap, distance(end, other));
    candidates.push({ x: end.x, y: end.y, gap, clearance });
  }
  const placeOf = ({ x, y, gap }: Candidate): number =>
    (x - ship.x) * heading.y < (y - ship.y) * heading.x ? -gap : gap;
  return candidates.sort((first: Candidate, second: Candidate): number => placeOf(first) - placeOf(second));
}

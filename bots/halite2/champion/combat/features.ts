import { MoveModel } from "halyard";
import { distance, MAX_HEALTH, MAX_THRUST, type Point, type Ship, WEAPON_RANGE } from "halyard/halite2";
import weights from "../model.json" with { type: "json" };
import { type Candidate, type Context, countWithin, REACH, SIGHT } from "./context.js";

/** One move of an enemy ship, by where it ends. Changes of distance are in turns at full thrust. */
export interface EnemyMove extends Point {
  readonly fullThrust: boolean;
  readonly halfThrust: boolean;
  readonly crawl: boolean;
  /** How far it goes along the ship's last move, and along its group's. */
  readonly keepsCourse: number;
  readonly followsFriends: number;
  /** How much nearer it comes to our nearest ship, our nearest docked one, its group and its own docked one. */
  readonly closesIn: number;
  readonly nearsMiner: number;
  readonly nearsFriends: number;
  readonly nearsHome: number;
  readonly endsAlongside: boolean;
  readonly endsInRange: boolean;
  /** Whether any of our ships, or just one, could fire on it in the next turn. */
  readonly endsInReach: boolean;
  readonly endsInReachOfOne: boolean;
  readonly endsJustOutOfReach: boolean;
  /** Whether those ships are at least as many as its side has there, or more. */
  readonly endsMatched: boolean;
  readonly endsOutnumbered: boolean;
  readonly endsAtMiner: boolean;
  readonly hugsPlanet: boolean;
  // The same for all of a ship's moves, so they count only in a product.
  readonly isFar: boolean;
  readonly isAhead: boolean;
  readonly isBehind: boolean;
  readonly isDefending: boolean;
  readonly damage: number;
}

export const MOVE_MODEL: MoveModel<EnemyMove> = new MoveModel<EnemyMove>({
  features: [
    "fullThrust",
    "halfThrust",
    "crawl",
    "keepsCourse",
    "closesIn",
    ["closesIn", "isFar"],
    ["closesIn", "isAhead"],
    ["closesIn", "isBehind"],
    ["closesIn", "damage"],
    ["closesIn", "isDefending"],
    "endsAlongside",
    "endsInRange",
    ["endsInRange", "isAhead"],
    "endsInReach",
    ["endsInReach", "isAhead"],
    "endsJustOutOfReach",
    "endsInReachOfOne",
    "endsMatched",
    "endsOutnumbered",
    ["endsInRange", "endsMatched"],
    "nearsMiner",
    ["nearsMiner", "isAhead"],
    "endsAtMiner",
    "nearsFriends",
    ["nearsFriends", "isAhead"],
    "followsFriends",
    "nearsHome",
    "hugsPlanet",
  ],
  weights,
});

export function describeMove(context: Context, end: Candidate): EnemyMove {
  const { ship, gap, lead, miner, home, groupCentre, ours, friends } = context;
  const nears = (place: Point | undefined): number =>
    place === undefined ? 0 : (distance(ship, place) - distance(end, place)) / MAX_THRUST;
  const thrust = distance(ship, end);
  const threats = countWithin(ours, end, REACH);
  const support = 1 + countWithin(friends, end, MAX_THRUST + 2);
  return {
    x: end.x,
    y: end.y,
    fullThrust: thrust > 6,
    halfThrust: thrust > 3 && thrust < 6,
    crawl: thrust > 1 && thrust < 3,
    keepsCourse: alignment(ship, end, context.course),
    followsFriends: alignment(ship, end, context.groupCourse),
    closesIn: (gap - end.gap) / MAX_THRUST,
    nearsMiner: miner === undefined ? 0 : nears(miner) * Math.min(SIGHT / distance(ship, miner), 1),
    nearsFriends: nears(groupCentre),
    nearsHome: nears(home),
    endsAlongside: end.gap < 3,
    endsInRange: end.gap < WEAPON_RANGE,
    endsInReach: threats > 0,
    endsInReachOfOne: threats === 1,
    endsJustOutOfReach: Math.abs(end.gap - REACH) < 1.5,
    endsMatched: threats >= support,
    endsOutnumbered: threats > support,
    endsAtMiner: miner !== undefined && distance(end, miner) < WEAPON_RANGE,
    hugsPlanet: end.clearance < 1.5,
    isFar: gap > REACH + 2,
    isAhead: lead > 0,
    isBehind: lead < 0,
    isDefending: context.isDefending,
    damage: 1 - ship.health / MAX_HEALTH,
  };
}

function alignment(ship: Ship, end: Point, course: Point): number {
  return ((end.x - ship.x) * course.x + (end.y - ship.y) * course.y) / (MAX_THRUST * MAX_THRUST);
}

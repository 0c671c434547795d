import { type MoveField, MoveModel } from "halyard";
import { distance, MAX_HEALTH, MAX_THRUST, type Point, type Ship, WEAPON_RANGE } from "halyard/halite2";
import weights from "../model.json" with { type: "json" };
import { type Candidate, type Context, countWithin, REACH, SIGHT } from "./context.js";

/** Half the way between two candidates, and a little more. */
export const SAME_MOVE = 1.3;
/** In turns at full thrust. */
const STRAIGHT = 0.97;

/** One move of an enemy ship, by where it ends. Changes of distance are in turns at full thrust. */
export interface EnemyMove extends Point {
  readonly fullThrust: boolean;
  readonly halfThrust: boolean;
  readonly crawl: boolean;
  readonly stays: boolean;
  /** How far it goes along the ship's last move, and along its group's. */
  readonly keepsCourse: number;
  readonly followsFriends: number;
  readonly repeatsCourse: boolean;
  /** How near it is to the move that we would give the ship, from 0 to 1, and whether it is that move. */
  readonly nearsIntent: number;
  readonly followsIntent: boolean;
  /** Whether it flies straight at our nearest ship, straight from it, or straight at our nearest docked one. */
  readonly charges: boolean;
  readonly flees: boolean;
  readonly headsForMiner: boolean;
  /** How far it goes across the line to our nearest ship. */
  readonly swerves: number;
  /** How much nearer it comes to our nearest ship, our nearest docked one, its group and its own docked one. */
  readonly closesIn: number;
  readonly nearsMiner: number;
  readonly nearsFriends: number;
  readonly nearsHome: number;
  readonly nearsNearestFriend: number;
  readonly endsBesideFriend: boolean;
  /** Whether it ends between its docked ship and our nearest. */
  readonly shieldsHome: boolean;
  readonly endsAtEdgeOfRange: boolean;
  readonly endsAlongside: boolean;
  readonly endsInRange: boolean;
  /** Whether any of our ships, or just one, could fire on it in the next turn. */
  readonly endsInReach: boolean;
  readonly endsInReachOfOne: boolean;
  readonly endsJustOutOfReach: boolean;
  /** Whether those ships are at least as many as its side has there, or more. */
  readonly endsMatched: boolean;
  readonly endsOutnumbered: boolean;
  /** The logarithms of both those numbers. */
  readonly threats: number;
  readonly support: number;
  /** Whether any of our ships would have it in range if they all charged, just one, or more than its side has there. */
  readonly meetsChargers: boolean;
  readonly meetsOneCharger: boolean;
  readonly meetsMoreChargers: boolean;
  readonly endsAtMiner: boolean;
  readonly hugsPlanet: boolean;
  // The same for all of a ship's moves, so they count only in a product.
  readonly isFar: boolean;
  readonly isAhead: boolean;
  readonly isBehind: boolean;
  readonly isDefending: boolean;
  readonly isAlone: boolean;
  readonly hasFired: boolean;
  readonly wouldDock: boolean;
  readonly lead: number;
  readonly damage: number;
}

/** How a move looks by itself. */
const TRAITS: readonly MoveField<EnemyMove>[] = [
  "halfThrust",
  "crawl",
  "followsFriends",
  "nearsHome",
  "hugsPlanet",
  "endsAlongside",
  "endsInReachOfOne",
  "endsMatched",
  "endsOutnumbered",
  "endsAtMiner",
  "endsAtEdgeOfRange",
  "endsBesideFriend",
  "threats",
  "support",
  "meetsChargers",
  "meetsOneCharger",
  "swerves",
  "nearsNearestFriend",
  "shieldsHome",
];
/** Those whose appeal depends on how the ship stands. */
const HABITS: readonly MoveField<EnemyMove>[] = [
  "fullThrust",
  "stays",
  "keepsCourse",
  "repeatsCourse",
  "closesIn",
  "charges",
  "flees",
  "endsInRange",
  "endsInReach",
  "endsJustOutOfReach",
  "meetsMoreChargers",
  "nearsMiner",
  "headsForMiner",
  "nearsFriends",
  "nearsIntent",
  "followsIntent",
];
const STANDINGS: readonly MoveField<EnemyMove>[] = [
  "isFar",
  "hasFired",
  "isAhead",
  "isBehind",
  "isAlone",
  "isDefending",
  "damage",
];

export const MOVE_MODEL: MoveModel<EnemyMove> = new MoveModel<EnemyMove>({
  features: [
    ...TRAITS,
    ...HABITS,
    ...HABITS.flatMap((habit) => STANDINGS.map((standing) => [habit, standing])),
    ["endsInRange", "endsMatched"],
    ["endsAlongside", "damage"],
    ["endsAtMiner", "endsInReach"],
    ["stays", "wouldDock"],
    ["closesIn", "lead"],
  ],
  weights,
});

export function describeMove(context: Context, end: Candidate): EnemyMove {
  const { ship, gap, lead, miner, home, groupCentre, ours, friends, target, course, intent } = context;
  const nears = (place: Point | undefined): number =>
    place === undefined ? 0 : (distance(ship, place) - distance(end, place)) / MAX_THRUST;
  const thrust = distance(ship, end);
  const threats = countWithin(ours, end, REACH);
  const support = 1 + countWithin(friends, end, MAX_THRUST + 2);
  const velocity = { x: end.x - ship.x, y: end.y - ship.y };
  const chargers = countWithin(context.chargers, end, WEAPON_RANGE);
  const approach = nears(target);
  const offIntent = distance(velocity, intent.velocity);
  return {
    x: end.x,
    y: end.y,
    fullThrust: thrust > 6,
    halfThrust: thrust > 3 && thrust < 6,
    crawl: thrust > 1 && thrust < 3,
    stays: thrust < 1,
    repeatsCourse: distance(velocity, course) < SAME_MOVE,
    nearsIntent: Math.max(1 - offIntent / MAX_THRUST, 0),
    followsIntent: offIntent < SAME_MOVE,
    charges: approach > STRAIGHT,
    flees: approach < -STRAIGHT,
    headsForMiner: nears(miner) > STRAIGHT,
    swerves:
      Math.abs(velocity.x * (target.y - ship.y) - velocity.y * (target.x - ship.x)) /
      (MAX_THRUST * (gap || 1)),
    nearsNearestFriend: nears(friends[0]),
    endsBesideFriend: countWithin(friends, end, 3) > 0,
    shieldsHome:
      home !== undefined && distance(home, end) + distance(end, target) < distance(home, target) + 1,
    endsAtEdgeOfRange: Math.abs(end.gap - WEAPON_RANGE) < 1.2,
    threats: Math.log(1 + threats),
    support: Math.log(support),
    meetsChargers: chargers > 0,
    meetsOneCharger: chargers === 1,
    meetsMoreChargers: chargers > support,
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
    isAlone: groupCentre === undefined,
    hasFired: gap < WEAPON_RANGE,
    wouldDock: intent.docks,
    lead: Math.min(Math.max(lead / 3, -1), 1),
    damage: 1 - ship.health / MAX_HEALTH,
  };
}

function alignment(ship: Ship, end: Point, course: Point): number {
  return ((end.x - ship.x) * course.x + (end.y - ship.y) * course.y) / (MAX_THRUST * MAX_THRUST);
}

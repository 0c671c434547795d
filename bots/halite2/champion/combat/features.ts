import { distance, MAX_THRUST, meanPosition, type Point, type Ship, WEAPON_RANGE } from "halyard/halite2";
import { AT_REST, closeness, shifted } from "../vectors.js";
import type { Candidate } from "./candidates.js";
import { type Choice, progressOf } from "./standing.js";
import { closestGap, countWithin, REACH, SIGHT } from "./surroundings.js";

/** Half the way between two candidates, and a little more. */
export const SAME_MOVE = 1.3;
/** The cosine of the widest angle at which a ship counts as having flown at another. */
const STRAIGHT = 0.97;

/**
 * One move of an enemy ship, by where it ends. `nears` is a change of distance, in turns at full thrust. `heads` is 1 for
 * the move that nears most, and fades for the others; `slips` is the same among the moves that are safest from a charge.
 */
export interface EnemyMove extends Point {
  readonly stays: boolean;
  readonly crawl: boolean;
  readonly halfThrust: boolean;
  /** How far it goes along the ship's last move, along its group's, and across the line to the target. */
  readonly keepsCourse: number;
  readonly followsFriends: number;
  readonly swerves: number;
  readonly repeatsCourse: boolean;
  readonly turnsBack: number;
  /** The intent is the move that we would give the ship. */
  readonly nearsIntent: number;
  readonly followsIntent: number;
  readonly headsForTarget: number;
  /** Where the target will be if it keeps its course. */
  readonly nearsMeeting: number;
  readonly headsForSecondFoe: number;
  /** For the ship that its last move was aimed at. */
  readonly headsForQuarry: number;
  readonly nearsFoes: number;
  readonly nearsPrey: number;
  /** The same, but less for a prey that is out of sight. */
  readonly nearsClosePrey: number;
  readonly headsForPrey: number;
  readonly headsForSecondPrey: number;
  readonly endsInRangeOfPrey: number;
  readonly nearsHome: number;
  readonly endsAtHome: number;
  /** Whether it ends between its docked ship and the target. */
  readonly shieldsHome: boolean;
  readonly nearsNearestFriend: number;
  readonly nearsFriends: number;
  /** Into the company of its friends, where they intend to go, and where they likely will. */
  readonly slipsToIntents: number;
  readonly slipsToLikelyEnds: number;
  readonly crossesFriend: boolean;
  /** If all foes charged: whether no move meets fewer, the logarithm of their number, and how deep in range or just outside it is. */
  readonly isSafest: boolean;
  readonly hits: number;
  readonly depth: number;
  readonly grazes: number;
  /** Whether it would meet just one of them, and whether its side would likely outnumber those that it meets. */
  readonly meetsOne: boolean;
  readonly winsMeeting: boolean;
  /** From the nearest foe, where that stands. */
  readonly endsAlongside: boolean;
  readonly endsInRange: boolean;
  readonly endsAtEdgeOfRange: boolean;
  readonly endsWellInReach: number;
  readonly endsAtEdgeOfReach: boolean;
  /** The logarithm of its side's ships at its end, and whether the foes in reach of there are as many, or more. */
  readonly support: number;
  readonly endsMatched: boolean;
  readonly endsOutnumbered: boolean;
  readonly hugsPlanet: boolean;
}

/** What each candidate gains towards one aim, and the most that any does, and any of the safest. */
interface Gains {
  readonly each: readonly number[];
  readonly most: number;
  readonly mostSafely: number;
}

export function describeMoves(choice: Choice): EnemyMove[] {
  const { around, fellows, target, candidates, records } = choice;
  const { ship, foes, friends, home } = around;
  const [prey, secondPrey] = around.preys;
  const course = records.courseOf(ship);
  const group = friends.filter((friend) => distance(ship, friend) < REACH);
  const groupCourse = meanPosition([AT_REST, ...group.map((friend) => records.courseOf(friend))]);
  const intent = records.intentOf(ship).velocity;
  const intents = friends.map((friend) => shifted(friend, records.intentOf(friend).velocity));
  const likelyEnds = fellows.map(({ likelyEnd }) => likelyEnd);
  const preyWeight = prey === undefined ? 0 : Math.min(SIGHT / distance(ship, prey), 1);
  const fewestHits = Math.min(...candidates.map(({ hits }) => hits));

  const gainsIn = (worthAt: ((place: Point) => number) | undefined): Gains => {
    // Without the aim, no move is the best for it.
    if (worthAt === undefined) return { each: candidates.map(() => 0), most: Infinity, mostSafely: Infinity };
    const now = worthAt(ship);
    const each: number[] = [];
    let [most, mostSafely] = [-Infinity, -Infinity];
    for (const end of candidates) {
      const gain = (worthAt(end) - now) / MAX_THRUST;
      each.push(gain);
      most = Math.max(most, gain);
      if (end.hits === fewestHits) mostSafely = Math.max(mostSafely, gain);
    }
    return { each, most, mostSafely };
  };
  const towards = (aim: Point | undefined): Gains => gainsIn(aim && ((place) => -distance(place, aim)));
  const towardsAll = (ships: readonly Ship[]): Gains =>
    towards(ships.length > 0 ? meanPosition(ships) : undefined);
  const among = (places: readonly Point[]): Gains =>
    gainsIn(places.length > 0 ? (place) => companyAt(place, places) : undefined);
  const toIntent = towards(shifted(ship, intent, 2));
  const toTarget = towards(target);
  const toMeeting = towards(shifted(target, records.courseOf(target)));
  const toQuarry = towards(quarryOf(choice));
  const toFoes = towardsAll(foes);
  const toSecondFoe = towards(foes[1]);
  const toPrey = towards(prey);
  const toSecondPrey = towards(secondPrey);
  const toHome = towards(home);
  const toNearestFriend = towards(friends[0]);
  const toFriends = towardsAll(friends);
  const amongIntents = among(intents);
  const amongLikelyEnds = among(likelyEnds);
  const inTheWay = group.filter((friend) => distance(ship, friend) < MAX_THRUST + 1);
  const back = shifted(ship, course, -1);

  return candidates.map((end: Candidate, index: number): EnemyMove => {
    const velocity = { x: end.x - ship.x, y: end.y - ship.y };
    const thrust = distance(AT_REST, velocity);
    const isSafest = end.hits === fewestHits;
    const heads = ({ each, most }: Gains): number => closeness(most - each[index], 0.1);
    const slips = ({ each, mostSafely }: Gains): number =>
      isSafest ? closeness(mostSafely - each[index], 0.2) : 0;
    const preyGap = prey === undefined ? Infinity : distance(end, prey);
    const threats = countWithin(foes, end, REACH);
    const support = 1 + countWithin(friends, end, MAX_THRUST + 2);
    return {
      x: end.x,
      y: end.y,
      stays: thrust < 1,
      crawl: thrust > 1 && thrust < 3,
      halfThrust: thrust > 3 && thrust < 6,
      keepsCourse: alignment(velocity, course),
      followsFriends: alignment(velocity, groupCourse),
      swerves: Math.abs(progressOf({ x: velocity.y, y: -velocity.x }, ship, target)),
      repeatsCourse: distance(velocity, course) < SAME_MOVE,
      turnsBack: closeness(distance(end, back), 3),
      nearsIntent: toIntent.each[index],
      followsIntent: closeness(distance(velocity, intent), 2),
      headsForTarget: heads(toTarget),
      nearsMeeting: toMeeting.each[index],
      headsForSecondFoe: heads(toSecondFoe),
      headsForQuarry: heads(toQuarry),
      nearsFoes: toFoes.each[index],
      nearsPrey: toPrey.each[index],
      nearsClosePrey: toPrey.each[index] * preyWeight,
      headsForPrey: heads(toPrey),
      headsForSecondPrey: heads(toSecondPrey),
      endsInRangeOfPrey: closeness(preyGap - WEAPON_RANGE + 1.5, 1.5),
      nearsHome: toHome.each[index],
      endsAtHome: home === undefined ? 0 : closeness(distance(end, home), 4),
      shieldsHome:
        home !== undefined && distance(home, end) + distance(end, target) < distance(home, target) + 1,
      nearsNearestFriend: toNearestFriend.each[index],
      nearsFriends: toFriends.each[index],
      slipsToIntents: slips(amongIntents),
      slipsToLikelyEnds: slips(amongLikelyEnds),
      crossesFriend: inTheWay.some((friend) => closestGap(ship, end, friend, friend) < 1),
      isSafest,
      hits: Math.log(1 + end.hits),
      depth: Math.max(1 - end.closest / WEAPON_RANGE, 0),
      grazes: closeness(end.closest - WEAPON_RANGE - 1, 1.5),
      meetsOne: end.hits === 1,
      winsMeeting: end.hits > 0 && countWithin(likelyEnds, end, WEAPON_RANGE) >= end.hits,
      endsAlongside: end.gap < 3,
      endsInRange: end.gap < WEAPON_RANGE,
      endsAtEdgeOfRange: Math.abs(end.gap - WEAPON_RANGE) < 1.2,
      endsWellInReach: closeness(end.gap - (WEAPON_RANGE + REACH) / 2, 2.5),
      endsAtEdgeOfReach: Math.abs(end.gap - REACH) < 1.5,
      support: Math.log(support),
      endsMatched: threats >= support,
      endsOutnumbered: threats > support,
      hugsPlanet: end.clearance < 1.5,
    };
  });
}

/** In units of distance. Near friends count for most, and a crowd for less than its number. */
function companyAt(place: Point, friends: readonly Point[]): number {
  let sum = 0;
  for (const friend of friends) sum += REACH / (REACH + distance(place, friend));
  return (2 * REACH * sum) / Math.sqrt(friends.length);
}

function quarryOf({ around: { ship, foes, preys }, records }: Choice): Ship | undefined {
  const course = records.courseOf(ship);
  const start = shifted(ship, course, -1);
  let quarry: Ship | undefined;
  let straightest = Math.max(distance(AT_REST, course), 1) * (STRAIGHT / MAX_THRUST);
  for (const other of [...foes, ...preys]) {
    const progress = progressOf(course, start, shifted(other, records.courseOf(other), -1));
    if (progress > straightest) [quarry, straightest] = [other, progress];
  }
  return quarry;
}

function alignment(velocity: Point, course: Point): number {
  return (velocity.x * course.x + velocity.y * course.y) / (MAX_THRUST * MAX_THRUST);
}

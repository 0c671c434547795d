import { distance, MAX_HEALTH, MAX_THRUST, type Point, type Ship, WEAPON_RANGE } from "halyard/halite2";
import { countWithin, type Ending, type Outlook, REACH, SIGHT } from "./outlook.js";

/** The weight of each trait of a move, fitted to games against strong bots. `Habits` starts here. */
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

/** What there is to like or dislike about one move of an enemy's, in the order of `USUAL_HABITS`. */
export function traitsOf(outlook: Outlook, end: Ending): number[] {
  const { ship, gap, lead, miner, home, rally, ours, friends } = outlook;
  const nears = (place: Point | undefined): number =>
    place === undefined ? 0 : (distance(ship, place) - distance(end, place)) / MAX_THRUST;
  const thrust = distance(ship, end);
  const ahead = Number(lead > 0);
  const closing = (gap - end.gap) / MAX_THRUST;
  const threats = countWithin(ours, end, REACH);
  const support = 1 + countWithin(friends, end, MAX_THRUST + 2);
  const inRange = Number(end.gap < WEAPON_RANGE);
  const raiding = miner === undefined ? 0 : nears(miner) * Math.min(SIGHT / distance(ship, miner), 1);
  return [
    Number(thrust > 6),
    Number(thrust > 3 && thrust < 6),
    Number(thrust > 1 && thrust < 3),
    alignment(ship, end, outlook.course),
    closing,
    closing * Number(gap > REACH + 2),
    closing * ahead,
    closing * Number(lead < 0),
    closing * (1 - ship.health / MAX_HEALTH),
    closing * Number(outlook.isDefending),
    Number(end.gap < 3),
    inRange,
    inRange * ahead,
    Number(threats > 0),
    Number(threats > 0) * ahead,
    Number(Math.abs(end.gap - REACH) < 1.5),
    Number(threats === 1),
    Number(threats >= support),
    Number(threats > support),
    inRange * Number(threats >= support),
    raiding,
    raiding * ahead,
    Number(miner !== undefined && distance(end, miner) < WEAPON_RANGE),
    nears(rally),
    nears(rally) * ahead,
    alignment(ship, end, outlook.drift),
    nears(home),
    Number(end.clearance < 1.5),
  ];
}

function alignment(ship: Ship, end: Point, course: Point): number {
  return ((end.x - ship.x) * course.x + (end.y - ship.y) * course.y) / (MAX_THRUST * MAX_THRUST);
}

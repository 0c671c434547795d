import { distance, MAX_HEALTH, MAX_THRUST, type Point, type Ship, WEAPON_RANGE } from "halyard/halite2";
import { AT_REST, closeness } from "../vectors.js";
import type { Candidate } from "./candidates.js";
import {
  alliesAgainst,
  countWithin,
  foesMet,
  REACH,
  type Records,
  SIGHT,
  type Surroundings,
  strikeAt,
} from "./surroundings.js";

/** One enemy ship's choice of a move. */
export interface Choice {
  readonly around: Surroundings;
  /** Those of each of its friends. */
  readonly fellows: readonly Surroundings[];
  /** Our nearest ship that can fire, or failing one in sight, our nearest. */
  readonly target: Ship;
  readonly candidates: readonly Candidate[];
  readonly records: Records;
}

/** How a ship stands, which decides what appeals to it. Odds are logarithms of its side's ships over its foes. */
export interface Standing extends Point {
  readonly owner: number;
  /** Of the ships close by, and of all in sight. */
  readonly closeOdds: number;
  readonly wideOdds: number;
  /** In the fight that would follow a strike at the target, the same by its friends' likely ends, and at its prey. */
  readonly strikeOdds: number;
  readonly likelyOdds: number;
  readonly raidOdds: number;
  /** Whether no move escapes a charge. */
  readonly isCornered: boolean;
  readonly isAlone: boolean;
  readonly isDefending: boolean;
  readonly isFar: boolean;
  /** The logarithms of its friends within weapon range, and within earshot. */
  readonly tightness: number;
  readonly crowd: number;
  readonly hasNoFriends: boolean;
  /** The logarithm of its place among its side's ships, by distance from the target. */
  readonly placeInLine: number;
  /** The mean boldness of its group, from -1 to 1. */
  readonly mood: number;
  /** From 0, far off, to 1. */
  readonly preyNearness: number;
  readonly homeNearness: number;
  /** Last moves, in turns at full thrust: its own, its own towards the target and its prey, and the target's towards it. */
  readonly speed: number;
  readonly wasClosing: number;
  readonly wasRaiding: number;
  readonly wasChased: number;
  readonly damage: number;
  readonly wouldDock: boolean;
}

export function standingOf({ around, fellows, target, candidates, records }: Choice): Standing {
  const { ship, foes, friends, home } = around;
  const [prey] = around.preys;
  const course = records.courseOf(ship);
  const group = fellows.filter((fellow) => distance(ship, fellow.ship) < REACH);
  const strike = strikeAt(ship, target);
  const met = foesMet(around, strike);
  const guards = prey === undefined ? [] : foesMet(around, strikeAt(ship, prey));
  const likelyEnds = fellows.map(({ likelyEnd }) => likelyEnd);
  const nearnessOf = (other: Ship | undefined): number =>
    other === undefined ? 0 : closeness(distance(ship, other), SIGHT);
  return {
    x: ship.x,
    y: ship.y,
    owner: ship.owner,
    closeOdds: logOdds(1 + countWithin(friends, ship, SIGHT / 2), countWithin(foes, ship, REACH)),
    wideOdds: logOdds(1 + countWithin(friends, ship, SIGHT), foes.length),
    strikeOdds: logOdds(alliesAgainst(around, met), met.length),
    likelyOdds: logOdds(1 + countWithin(likelyEnds, strike, MAX_THRUST + 2), met.length),
    raidOdds: logOdds(alliesAgainst(around, guards), guards.length),
    isCornered: candidates.every(({ hits }) => hits > 0),
    isAlone: group.length === 0,
    isDefending: home !== undefined && distance(home, target) < REACH,
    isFar: distance(ship, target) > REACH + 2,
    tightness: Math.log(1 + countWithin(friends, ship, WEAPON_RANGE)),
    crowd: Math.log(1 + friends.length) / 2,
    hasNoFriends: friends.length === 0,
    placeInLine: Math.log(1 + countWithin(friends, target, distance(ship, target))),
    mood: group.reduce((sum, { boldness }) => sum + boldness / group.length, 0),
    preyNearness: nearnessOf(prey),
    homeNearness: nearnessOf(home),
    speed: distance(AT_REST, course) / MAX_THRUST,
    wasClosing: progressOf(course, ship, target),
    wasRaiding: prey === undefined ? 0 : progressOf(course, ship, prey),
    wasChased: progressOf(records.courseOf(target), target, ship),
    damage: 1 - ship.health / MAX_HEALTH,
    wouldDock: records.intentOf(ship).docks,
  };
}

function logOdds(own: number, others: number): number {
  return Math.log((own + 0.5) / (others + 0.5));
}

/** The part of a velocity that lies along the way from one place to another. */
export function progressOf(velocity: Point, from: Point, to: Point): number {
  return (
    (velocity.x * (to.x - from.x) + velocity.y * (to.y - from.y)) / (MAX_THRUST * (distance(from, to) || 1))
  );
}

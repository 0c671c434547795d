import { distance, MAX_THRUST, type Point, type Ship, WEAPON_RANGE } from "halyard/halite2";
import type { ChampionTurn } from "../parameters.js";
import { stepTowards } from "../vectors.js";

/** How far off a ship can fire within a turn. */
export const REACH: number = MAX_THRUST + WEAPON_RANGE;
export const SIGHT: number = REACH + MAX_THRUST;
/** Friends this near are ones that a ship could fall back on. */
const EARSHOT: number = SIGHT + 10;
const COUNTED = 12;

/** What a ship would do if it were ours and had no enemy to mind. */
export interface Intent {
  readonly velocity: Point;
  readonly docks: boolean;
}

/** What is known of any ship's past and purpose. */
export interface Records {
  /** Its last move. */
  courseOf(ship: Ship): Point;
  intentOf(ship: Ship): Intent;
}

/** The ships around one that can move, from its own point of view. Lists have the nearest first. */
export interface Surroundings {
  readonly ship: Ship;
  /** Other players' ships in sight that can fire, and where each would end a charge at it. */
  readonly foes: readonly Ship[];
  readonly charges: readonly Point[];
  /** Its own side's, within earshot. */
  readonly friends: readonly Ship[];
  /** Other players' nearest docked ships, and its own side's nearest. */
  readonly preys: readonly Ship[];
  readonly home: Ship | undefined;
  /** A first guess, for its friends' features: 1 if it would win a charge, -1 if not, and 0 if it would meet nobody. */
  readonly boldness: number;
  /** Where it ends by that guess. */
  readonly likelyEnd: Point;
}

export function surroundingsOf(turn: ChampionTurn, ship: Ship): Surroundings {
  const foes = nearestOfOthers(turn, ship, COUNTED, false).filter((foe) => distance(ship, foe) < SIGHT);
  const friends = turn
    .nearest(ship, COUNTED, { owner: ship.owner, docked: false })
    .filter((friend) => distance(ship, friend) < EARSHOT);
  const preys = nearestOfOthers(turn, ship, COUNTED / 2, true);
  const [home] = turn.nearest(ship, 1, { owner: ship.owner, docked: true });
  const charges = foes.map((foe) => stepTowards(foe, ship, MAX_THRUST));
  const around = { ship, foes, charges, friends };
  const [nearest = ship] = byDistance(ship, [...foes.slice(0, 1), ...preys.slice(0, 1)]);
  const strike = strikeAt(ship, nearest);
  const met = foesMet(around, strike);
  const boldness = met.length === 0 ? 0 : alliesAgainst(around, met) > met.length ? 1 : -1;
  const likelyEnd =
    boldness < 0 ? stepTowards(ship, met[0], Math.max(distance(ship, met[0]) - REACH, -MAX_THRUST)) : strike;
  const isHomeNear = home !== undefined && distance(ship, home) < 2 * SIGHT;
  return { ship, foes, charges, friends, preys, home: isHomeNear ? home : undefined, boldness, likelyEnd };
}

function nearestOfOthers(turn: ChampionTurn, ship: Ship, count: number, docked: boolean): Ship[] {
  const ships: Ship[] = [];
  for (let owner = 0; owner < turn.playerCount; owner++)
    if (owner !== ship.owner) ships.push(...turn.nearest(ship, count, { owner, docked }));
  return byDistance(ship, ships).slice(0, count);
}

function byDistance(place: Point, ships: Ship[]): Ship[] {
  return ships.sort((first, second) => distance(place, first) - distance(place, second));
}

/** Where a ship ends a flight straight at a target. */
export function strikeAt(ship: Point, target: Point): Point {
  return stepTowards(ship, target, Math.min(Math.max(distance(ship, target) - 2, 0), MAX_THRUST));
}

/** Those that would get the ship in range on its way to `end`, if all charged. */
export function foesMet(
  { ship, foes, charges }: Pick<Surroundings, "ship" | "foes" | "charges">,
  end: Point,
): Ship[] {
  return foes.filter((foe, index) => closestGap(ship, end, foe, charges[index]) < WEAPON_RANGE);
}

/** The ship, and its friends that could fire on any of these foes if they came on. */
export function alliesAgainst({ friends }: Pick<Surroundings, "friends">, foes: readonly Ship[]): number {
  return 1 + friends.filter((friend) => countWithin(foes, friend, (REACH + SIGHT) / 2) > 0).length;
}

/** The least distance between two ships that fly from their places to their ends. */
export function closestGap(first: Point, firstEnd: Point, second: Point, secondEnd: Point): number {
  const x = second.x - first.x;
  const y = second.y - first.y;
  const driftX = secondEnd.x - firstEnd.x - x;
  const driftY = secondEnd.y - firstEnd.y - y;
  const time = Math.min(
    Math.max(-(x * driftX + y * driftY) / (driftX * driftX + driftY * driftY || 1), 0),
    1,
  );
  return Math.sqrt((x + time * driftX) ** 2 + (y + time * driftY) ** 2);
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

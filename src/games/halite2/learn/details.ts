import type { Body, Planet, Ship } from "../sdk/bodies.js";
import { distance } from "../sdk/geometry.js";
import type { Turn } from "../sdk/turn.js";
import { ENEMY_SHIP, TARGET_COUNT, type Targets } from "./aims.js";
import { type Company, CROWD, OUR_ARMED, THEIR_ARMED } from "./company.js";

const PER_TARGET = 4;
const PER_SHIP = 5;
export const DETAILS_WIDTH: number = PER_TARGET * TARGET_COUNT + PER_SHIP;

/** A gap of this size has a closeness of one half. */
const HALF_CLOSE = 20;
const FIGHT_RADIUS = 14;

/** Who is about a target. Every ship that might go there shares it. */
interface Surroundings {
  /** Our nearest undocked ships. */
  readonly friends: readonly Ship[];
  /** The closeness of the nearest undocked enemy. */
  readonly threat: number;
}

/**
 * What the classic features cannot tell about a choice of target: whether it has room, can shoot back, or has
 * friends nearer to it. Fills the columns from `firstColumn` on in each row of `features`, which start as zeros.
 */
export function writeDetails(
  turn: Turn<string>,
  ships: readonly Ship[],
  targets: readonly Targets[],
  companies: readonly Company[],
  features: Float32Array,
  firstColumn: number,
): void {
  const surroundings = surroundingsOf(turn, targets);
  const width = features.length / ships.length;
  ships.forEach((ship: Ship, row: number): void => {
    const { friends, enemies } = companies[row];
    let column = row * width + firstColumn;
    for (let action = 0; action < TARGET_COUNT; action++, column += PER_TARGET) {
      const target = targets[row][action];
      if (target === null) continue;
      const around = surroundings.get(target) as Surroundings;
      const place = around.friends.indexOf(ship);
      features[column] = closeness(ship, target);
      features[column + 1] =
        action < ENEMY_SHIP ? prizeAt(turn, target as Planet) : firepowerOf(target as Ship);
      features[column + 2] = place < 0 ? CROWD : place;
      features[column + 3] = around.threat;
    }
    features[column] = ship.health;
    features[column + 1] = countInFight(ship, friends);
    features[column + 2] = countInFight(ship, enemies);
    features[column + 3] = closeness(ship, enemies[0]);
    features[column + 4] = turn.playerCount;
  });
}

function surroundingsOf(turn: Turn<string>, targets: readonly Targets[]): Map<Body, Surroundings> {
  const distinct = new Set<Body>();
  for (const row of targets) for (const target of row) if (target !== null) distinct.add(target);
  const bodies = [...distinct];
  const friends = turn.nearestEach(bodies, CROWD, OUR_ARMED);
  const enemies = turn.nearestEach(bodies, 1, THEIR_ARMED);
  return new Map(
    bodies.map((body: Body, index: number): [Body, Surroundings] => [
      body,
      { friends: friends[index], threat: closeness(body, enemies[index][0]) },
    ]),
  );
}

/** 1 when touching, and 0 for what is not there. It resolves the short distances, which matter most. */
function closeness(from: Body, to: Body | undefined): number {
  if (to === undefined) return 0;
  return HALF_CLOSE / (HALF_CLOSE + Math.max(distance(from, to) - from.radius - to.radius, 0));
}

/** Spots to take, or docked enemies to shoot. */
function prizeAt(turn: Turn<string>, planet: Planet): number {
  return planet.owner === null || planet.owner === turn.me ? planet.freeSpots : planet.ships.length;
}

function firepowerOf(ship: Ship): number {
  return ship.status === "undocked" ? ship.health : 0;
}

function countInFight(ship: Ship, nearest: readonly Ship[]): number {
  let count = 0;
  while (count < nearest.length && distance(ship, nearest[count]) <= FIGHT_RADIUS) count++;
  return count;
}

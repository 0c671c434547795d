import { distance, MAX_THRUST, type Planet, type Point, type Ship, WEAPON_RANGE } from "halyard/halite2";
import type { ChampionTurn } from "../parameters.js";
import { AT_REST, stepTowards, turned } from "../vectors.js";
import { closestGap, SIGHT, type Surroundings } from "./surroundings.js";

/** Where a move ends. */
export interface Candidate extends Point {
  /** The distance to the nearest foe, and to planets and edges. */
  readonly gap: number;
  readonly clearance: number;
  /** If all foes charged: how near any would come on the way, and how many would fire. */
  readonly closest: number;
  readonly hits: number;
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
export function candidatesOf(turn: ChampionTurn, around: Surroundings, target: Ship): Candidate[] {
  const { ship, foes, charges } = around;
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
    let closest = SIGHT;
    let hits = 0;
    for (let index = 0; index < foes.length; index++) {
      const pass = closestGap(ship, end, foes[index], charges[index]);
      gap = Math.min(gap, distance(end, foes[index]));
      closest = Math.min(closest, pass);
      hits += Number(pass < WEAPON_RANGE);
    }
    candidates.push({ x: end.x, y: end.y, gap, clearance, closest, hits });
  }
  const placeOf = ({ x, y, gap }: Candidate): number =>
    (x - ship.x) * heading.y < (y - ship.y) * heading.x ? -gap : gap;
  return candidates.sort((first: Candidate, second: Candidate): number => placeOf(first) - placeOf(second));
}

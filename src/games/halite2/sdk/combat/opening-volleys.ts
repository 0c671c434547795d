import type { Point } from "../../../../core/annotations.js";
import { WEAPON_DAMAGE, WEAPON_RANGE } from "../constants.js";
import { distance } from "../geometry.js";

/** By a ship's place in the list. */
export interface Volleys {
  /** How many enemies share its volley. With any, it cannot fire again in this turn. */
  readonly targets: Int32Array;
  /** The health that it loses. */
  readonly damage: Int32Array;
}

/** The fire between ships that start a turn in range of each other, which no move can avoid. */
export function openingVolleys<Gunner extends Point & { readonly owner: number }>(
  ships: readonly Gunner[],
  canFire: (ship: Gunner) => boolean,
): Volleys {
  const byX = [...ships.keys()].sort((one: number, other: number): number => ships[one].x - ships[other].x);
  const shots: [shooter: number, target: number][] = [];
  for (let first = 0; first < byX.length; first++) {
    const one = ships[byX[first]];
    for (let second = first + 1; second < byX.length; second++) {
      const other = ships[byX[second]];
      if (other.x - one.x > WEAPON_RANGE) break;
      if (one.owner === other.owner || distance(one, other) > WEAPON_RANGE) continue;
      if (canFire(one)) shots.push([byX[first], byX[second]]);
      if (canFire(other)) shots.push([byX[second], byX[first]]);
    }
  }
  const targets = new Int32Array(ships.length);
  const damage = new Float64Array(ships.length);
  for (const [shooter] of shots) targets[shooter]++;
  // Rounding can cost a point, so the order of the sum must not depend on which way the map faces.
  shots.sort(([one], [other]): number => one - other);
  for (const [shooter, target] of shots) damage[target] += WEAPON_DAMAGE / targets[shooter];
  return { targets, damage: new Int32Array(damage) };
}

import { approachPoint, type Ship } from "halyard/halite2";
import type { TacticianTurn } from "./parameters.js";

/** Goes for the nearest docked enemy, which cannot shoot back and builds the rest; failing that, the nearest. */
export function attack(turn: TacticianTurn, ships: readonly Ship[]): void {
  const docked = turn.enemyShips.some((enemy: Ship): boolean => enemy.planet !== null);
  const targets = turn.nearestEach(ships, 1, { owner: "enemy", docked });
  for (let index = 0; index < ships.length; index++) {
    if (targets[index].length > 0) closeWith(turn, ships[index], targets[index][0]);
  }
}

export function closeWith(turn: TacticianTurn, ship: Ship, enemy: Ship): void {
  turn.moveTo(ship, approachPoint(ship, enemy, turn.parameters.attackGap));
}

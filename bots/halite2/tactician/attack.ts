import { approachPoint, type Ship } from "halyard/halite2";
import type { TacticianTurn } from "./parameters.js";

export interface Hunter {
  readonly ship: Ship;
  readonly target: Ship | undefined;
}

/** The nearest docked enemy, which cannot shoot back and builds the rest; failing that, the nearest. */
export function findTargets(turn: TacticianTurn, ships: readonly Ship[]): Hunter[] {
  const docked = turn.enemyShips.some((enemy: Ship): boolean => enemy.planet !== null);
  const nearest = turn.nearestEach(ships, 1, { owner: "enemy", docked });
  return ships.map((ship: Ship, index: number): Hunter => ({ ship, target: nearest[index][0] }));
}

export function attack(turn: TacticianTurn, hunters: readonly Hunter[]): void {
  for (const { ship, target } of hunters) if (target !== undefined) closeWith(turn, ship, target);
}

export function closeWith(turn: TacticianTurn, ship: Ship, enemy: Ship): void {
  turn.moveTo(ship, approachPoint(ship, enemy, turn.parameters.attackGap));
}

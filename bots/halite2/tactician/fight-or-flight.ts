import { angleTo, MAX_THRUST, type Ship } from "halyard/halite2";
import type { TacticianTurn } from "./parameters.js";

/** An outnumbered ship flies straight away from the enemies' mean position. Returns the ships that stand. */
export function fleeIfOutnumbered(turn: TacticianTurn, ships: readonly Ship[]): Ship[] {
  const { fightRadius, supportRadius, dockedWeight } = turn.parameters;
  const enemies = turn.crowdEach(ships, fightRadius, { owner: "enemy", docked: false });
  const friends = turn.crowdEach(ships, supportRadius, { kind: "ship", owner: "me" });
  const docked =
    dockedWeight === 1 ? null : turn.crowdEach(ships, supportRadius, { owner: "me", docked: true });
  return ships.filter((ship: Ship, index: number): boolean => {
    const dockedCount = docked?.[index].count ?? 0;
    const strength = 1 + friends[index].count - dockedCount + dockedCount * dockedWeight;
    const isOutnumbered = enemies[index].count > strength;
    if (isOutnumbered) turn.thrust(ship, MAX_THRUST, angleTo(enemies[index], ship));
    return !isOutnumbered;
  });
}

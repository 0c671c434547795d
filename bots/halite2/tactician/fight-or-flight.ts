import { angleTo, MAX_THRUST, meanPosition, type Ship } from "halyard/halite2";
import type { TacticianTurn } from "./parameters.js";

/** An outnumbered ship flies straight away from the enemies' mean position. Returns the ships that stand. */
export function fleeIfOutnumbered(turn: TacticianTurn, ships: readonly Ship[]): Ship[] {
  const { fightRadius, supportRadius, dockedWeight } = turn.parameters;
  const enemies = turn.withinEach(ships, fightRadius, { owner: "enemy", docked: false });
  const friends = turn.withinEach(ships, supportRadius, { kind: "ship", owner: "me" });
  return ships.filter((ship: Ship, index: number): boolean => {
    let strength = 1;
    for (const friend of friends[index]) strength += friend.planet === null ? 1 : dockedWeight;
    const isOutnumbered = enemies[index].length > strength;
    if (isOutnumbered) turn.thrust(ship, MAX_THRUST, angleTo(meanPosition(enemies[index]), ship));
    return !isOutnumbered;
  });
}

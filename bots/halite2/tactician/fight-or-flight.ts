import { angleTo, MAX_THRUST, type Ship } from "halyard/halite2";
import type { TacticianTurn } from "./parameters.js";

/** An outnumbered ship flies straight away from the enemies' mean position. Returns the ships that stand. */
export function fleeIfOutnumbered(turn: TacticianTurn, ships: readonly Ship[]): Ship[] {
  const { fightRadius, supportRadius, dockedWeight } = turn.parameters;
  const enemies = turn.crowdEach(ships, fightRadius, { owner: "enemy", docked: false });
  // A ship is a match for one enemy, so only those with more need their friends counted.
  const pressed = ships.filter((_ship: Ship, index: number): boolean => enemies[index].count > 1);
  const friends = turn.crowdEach(pressed, supportRadius, { kind: "ship", owner: "me" });
  const docked =
    dockedWeight === 1 ? null : turn.crowdEach(pressed, supportRadius, { owner: "me", docked: true });
  let place = -1;
  return ships.filter((ship: Ship, index: number): boolean => {
    if (ship !== pressed[place + 1]) return true;
    place++;
    const dockedCount = docked?.[place].count ?? 0;
    const strength = 1 + friends[place].count - dockedCount + dockedCount * dockedWeight;
    const isOutnumbered = enemies[index].count > strength;
    if (isOutnumbered) turn.thrust(ship, MAX_THRUST, angleTo(enemies[index], ship));
    return !isOutnumbered;
  });
}

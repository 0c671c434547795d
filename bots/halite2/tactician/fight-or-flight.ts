import { angleTo, MAX_THRUST, type Point, type Ship } from "halyard/halite2";
import type { TacticianTurn } from "./parameters.js";

/** An outnumbered ship flies straight away from the enemies' mean position. Returns the ships that stand. */
export function fleeIfOutnumbered(turn: TacticianTurn, ships: readonly Ship[]): Ship[] {
  const { fightRadius } = turn.parameters;
  // Docked ships do not shoot, so they count for neither side.
  const enemies = turn.withinEach(ships, fightRadius, { owner: "enemy", docked: false });
  const friends = turn.withinEach(ships, fightRadius, { owner: "me", docked: false });
  return ships.filter((ship: Ship, index: number): boolean => {
    const isOutnumbered = enemies[index].length > friends[index].length + 1;
    if (isOutnumbered) turn.thrust(ship, MAX_THRUST, angleTo(meanPosition(enemies[index]), ship));
    return !isOutnumbered;
  });
}

function meanPosition(ships: readonly Ship[]): Point {
  let x = 0;
  let y = 0;
  for (const ship of ships) {
    x += ship.x;
    y += ship.y;
  }
  return { x: x / ships.length, y: y / ships.length };
}

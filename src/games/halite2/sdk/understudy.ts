import type { Planet, Ship } from "./bodies.js";
import { MAX_THRUST, WEAPON_RANGE } from "./constants.js";
import { angleTo, approachPoint, canDock, pointAt } from "./geometry.js";
import type { Turn } from "./turn.js";

/** Plays badly, but gives every kind of order and asks every kind of question. */
export function understudy(turn: Turn<string>): void {
  const fleet = turn.myShips;
  const enemies = turn.nearestEach(fleet, 3, { kind: "ship", owner: "enemy" });
  turn.withinEach(fleet, MAX_THRUST + WEAPON_RANGE, { owner: "me", docked: false });
  fleet.forEach((ship: Ship, index: number): void => {
    const [planet] = turn.nearest(ship, 1, { kind: "planet" });
    if (!ship.canMove) turn.undock(ship);
    else if (canDock(ship, planet)) turn.dock(ship, planet);
    else wander(turn, ship, enemies[index][0] ?? planet);
  });
  turn.byDistance(fleet[0], { kind: "planet", owner: "none" });
  turn.encounters(turn.navigate());
}

function wander(turn: Turn<string>, ship: Ship, target: Ship | Planet): void {
  if (turn.random.chance(0.05)) turn.thrust(ship, 1, angleTo(target, ship));
  else if (turn.random.chance(0.2)) turn.moveTo(ship, pointAt(ship, angleTo(target, ship), MAX_THRUST));
  else
    turn.moveTo(ship, approachPoint(ship, turn.random.chance(0.5) ? target : turn.random.pick(turn.planets)));
}

import { DOCKED } from "../protocol/message.js";
import type { TurnEvent } from "./bodies.js";
import { type Body, isAlive, type Ship } from "./bodies.js";
import { contactTime, leavingTime, NO_CONTACT } from "./contact.js";
import { mayBeWithin } from "./geometry.js";
import type { World } from "./world.js";

/** Each gives a time in the turn, or `NO_CONTACT`. */
export interface Timer {
  contactTime(ship: Ship, other: Body, range: number): number;
  leavingTime(world: World, ship: Ship): number;
}

const EXACT: Timer = { contactTime, leavingTime };

/** All that would happen in this turn if nothing died, in no particular order. */
export function findEvents(world: World, timer: Timer = EXACT): TurnEvent[] {
  const events: TurnEvent[] = [];
  const note = (kind: TurnEvent["kind"], ship: Ship, other: Body, time: number): void => {
    if (time !== NO_CONTACT) events.push({ kind, ship, other, time });
  };
  const { ships, broadPhase, constants } = world;
  broadPhase.load(ships);
  broadPhase.forEachPair((ship: Ship, other: Ship, mayTouch: boolean): void => {
    if (ship.owner !== other.owner)
      note("attack", ship, other, timer.contactTime(ship, other, constants.WEAPON_RADIUS));
    if (mayTouch) note("collision", ship, other, timer.contactTime(ship, other, 0));
  });
  for (const ship of ships) {
    // It has sat still through at least one turn already, so it is on the map and clear of the planets.
    if (ship.status === DOCKED) continue;
    for (const planet of broadPhase.planetsNear(ship)) {
      const isNear = mayBeWithin(
        ship.position,
        planet.position,
        ship.velocity.speed + ship.radius + planet.radius,
      );
      if (isNear && isAlive(planet)) note("collision", ship, planet, timer.contactTime(ship, planet, 0));
    }
    note("leaving", ship, ship, timer.leavingTime(world, ship));
  }
  return events;
}

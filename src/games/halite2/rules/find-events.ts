import type { Body, Ship } from "./bodies.js";
import { contactTime, leavingTime, NO_CONTACT } from "./contact.js";
import { DOUBT } from "./geometry.js";
import type { World } from "./world.js";

export interface TurnEvent {
  readonly kind: "attack" | "collision" | "leaving";
  /** Of two ships, the earlier in `World.ships`. */
  readonly ship: Ship;
  /** The ship itself, when it leaves the map. */
  readonly other: Body;
  readonly time: number;
}

/** All that would happen in this turn if nothing died, in no particular order. */
export function findEvents(world: World): TurnEvent[] {
  const events: TurnEvent[] = [];
  const note = (kind: TurnEvent["kind"], ship: Ship, other: Body, time: number): void => {
    if (time !== NO_CONTACT) events.push({ kind, ship, other, time });
  };
  const { WEAPON_RADIUS } = world.constants;
  world.pairFinder.forEachPair(world.ships, (ship: Ship, other: Ship): void => {
    if (ship.owner !== other.owner) note("attack", ship, other, contactTime(ship, other, WEAPON_RADIUS));
    note("collision", ship, other, contactTime(ship, other, 0));
  });
  const planets = world.livingPlanets();
  for (const ship of world.ships) {
    const { x, y } = ship.position;
    const reach = ship.motion.speed + ship.radius + DOUBT;
    for (const planet of planets) {
      const limit = reach + planet.radius;
      const isNear = Math.abs(planet.position.x - x) <= limit && Math.abs(planet.position.y - y) <= limit;
      if (isNear) note("collision", ship, planet, contactTime(ship, planet, 0));
    }
    note("leaving", ship, ship, leavingTime(world, ship));
  }
  return events;
}

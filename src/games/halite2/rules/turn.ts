import { UNDOCKED } from "../protocol/message.js";
import type { Orders } from "../protocol/orders.js";
import { advanceDocking, DockingRound, undock } from "./docking.js";
import { findEvents } from "./find-events.js";
import { inEngineOrder } from "./imitation/event-order.js";
import { produceShips } from "./production.js";
import { resolveEvents } from "./resolve-events.js";
import type { World } from "./world.js";

/** Plays one turn, given each player's orders. */
export function playTurn(world: World, orders: readonly Orders[]): void {
  advanceDocking(world);
  obey(world, orders);
  resolveEvents(world, inEngineOrder(world, findEvents(world)));
  world.clearWrecks();
  moveShips(world);
  produceShips(world);
}

/** An order that cannot be carried out does nothing and costs nothing. */
function obey(world: World, orders: readonly Orders[]): void {
  const docking = new DockingRound(world);
  for (const ship of world.ships) {
    const order = orders[ship.owner].get(ship.id);
    if (order === undefined) continue;
    if (order.type === "dock") docking.request(ship, world.planets[order.planetId]);
    else if (order.type === "undock") undock(world, ship);
    else if (ship.status === UNDOCKED) {
      ship.motion = world.drive.thrust(ship.motion, order.magnitude, order.angle);
    }
  }
  docking.settleContention();
}

function moveShips(world: World): void {
  for (const ship of world.ships) {
    if (ship.motion.speed > 0) ship.position = ship.position.plus(ship.motion.velocity);
    ship.motion = world.drive.slow(ship.motion, world.constants.DRAG);
    if (ship.cooldown > 0) ship.cooldown--;
  }
}

import { UNDOCKED } from "../protocol/message.js";
import type { Order } from "../protocol/orders.js";
import { advanceDocking, DockingRound, undock } from "./docking.js";
import { findEvents } from "./find-events.js";
import { inEngineOrder } from "./imitation/event-order.js";
import { produceShips } from "./production.js";
import { resolveEvents } from "./resolve-events.js";
import { AT_REST } from "./velocity.js";
import type { World } from "./world.js";

/** Plays one turn, given each player's orders. */
export function playTurn(world: World, orders: readonly (readonly Order[])[]): void {
  advanceDocking(world);
  obey(world, orders);
  resolveEvents(world, world.arbiter?.events() ?? inEngineOrder(world, findEvents(world)));
  world.clearWrecks();
  moveShips(world);
  produceShips(world);
}

/** An order that cannot be carried out does nothing and costs nothing. */
function obey(world: World, orders: readonly (readonly Order[])[]): void {
  const docking = new DockingRound(world);
  for (let owner = 0; owner < orders.length; owner++) {
    for (const order of orders[owner]) {
      const ship = world.shipOf(owner, order.shipId);
      if (ship === null) continue;
      if (order.type === "dock") docking.request(ship, order.planetId);
      else if (order.type === "undock") undock(world, ship);
      else if (ship.status === UNDOCKED) {
        ship.velocity = world.drive.thrust(ship.velocity, order.magnitude, order.angle);
      }
    }
  }
  docking.settle();
}

function moveShips(world: World): void {
  for (const ship of world.ships) {
    if (ship.cooldown > 0) ship.cooldown--;
    if (ship.velocity === AT_REST) continue;
    ship.position.add(ship.velocity);
    ship.velocity = world.drive.slow(ship.velocity, world.constants.DRAG);
  }
}

import { DEGREES } from "#wasm/halite2";
import * as at from "#wasm/halite2/simulation";
import type { Controls, OpenView, Task, TaskDefinition } from "../../../core/task.js";
import { makeTask } from "../../../runtime/task.js";
import { MAX_THRUST } from "../sdk/constants.js";
import type { Turn } from "../sdk/turn.js";
import type { Flat } from "../simulation/flat.js";

export interface View extends OpenView<Flat> {
  /** The same position with all of the SDK. It is slower than `flat`. In `act`, orders may be given on it too. */
  readonly turn: Turn<string>;
}

export type Halite2Task<Memory = unknown> = Task<Turn<string>, View, Int32Array, Memory>;

/** Makes a task, to be a module's default export. */
export function defineTask<Memory = undefined>(
  definition: TaskDefinition<View, Int32Array, Memory>,
): Halite2Task<Memory> {
  return makeTask("halite2", controlsOf, definition);
}

export function giveOrders(turn: Turn<string>, orders: Int32Array): void {
  for (const ship of turn.myShips) {
    const order = orders[ship.id];
    const planet = order <= at.DOCK ? turn.planetById(at.DOCK - order) : null;
    if (order >= (MAX_THRUST + 1) * DEGREES) throw new RangeError("an order's thrust is above 7");
    if (order >= DEGREES) turn.thrust(ship, Math.floor(order / DEGREES), order % DEGREES);
    else if (order === at.UNDOCK) turn.undock(ship);
    else if (planet !== null) turn.dock(ship, planet);
  }
}

function controlsOf(turn: Turn<string>): Controls<View, Int32Array> {
  const { number, me, playerCount, width, height, backend } = turn;
  const { flat } = turn.simulate();
  const orders = flat.createOrders();
  const view = { number, me, playerCount, width, height, flat, turn, backend };
  return { view, orders, submit: (): void => giveOrders(turn, orders) };
}

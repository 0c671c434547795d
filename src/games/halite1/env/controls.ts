import type { Controls, OpenView, Task, TaskDefinition } from "../../../core/task.js";
import { Grid } from "../../../grid/grid.js";
import { makeTask } from "../../../runtime/task.js";
import { DIRECTIONS } from "../sdk/square.js";
import type { Turn } from "../sdk/turn.js";
import type { Flat } from "../simulation/flat.js";

export interface View extends OpenView<Flat> {
  /** The map's geometry and kernels, which take the layers of `flat`. */
  readonly grid: Grid;
}

export type Halite1Task<Memory = unknown> = Task<Turn<string>, View, Uint8Array, Memory>;

/** Makes a task, to be a module's default export. */
export function defineTask<Memory = undefined>(
  definition: TaskDefinition<View, Uint8Array, Memory>,
): Halite1Task<Memory> {
  return makeTask("halite1", controlsOf, definition);
}

export function checkedOrder(order: number): number {
  if (order < DIRECTIONS.length) return order;
  throw new RangeError(`an order is a place in DIRECTIONS, from 0 to 4, not ${order}`);
}

function controlsOf(turn: Turn<string>): Controls<View, Uint8Array> {
  const { number, me, playerCount, width, height, backend } = turn;
  const { flat } = turn.simulate();
  const grid = new Grid(turn, turn);
  const orders = flat.createOrders();
  const submit = (): void => {
    for (const square of turn.mySquares) turn.move(square, DIRECTIONS[checkedOrder(orders[square.index])]);
  };
  return { view: { number, me, playerCount, width, height, flat, grid, backend }, orders, submit };
}

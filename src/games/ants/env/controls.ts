import type { Controls, Task, TaskDefinition } from "../../../core/task.js";
import { STILL, type Step, WEST } from "../../../grid/torus.js";
import { makeTask } from "../../../runtime/task.js";
import { directionOf } from "../sdk/directions.js";
import type { Turn } from "../sdk/turn.js";
import type { TurnView } from "../sdk/turn-view.js";
import type { Wish } from "../sdk/types.js";

/** What a task is shown: the half of a turn that only reads, since the flat state holds what the fog hides. */
export type View = TurnView<string, unknown>;

export type AntsTask<Memory = unknown> = Task<Turn<string>, View, Uint8Array, Memory>;

/** Makes a task, to be a module's default export. */
export function defineTask<Memory = undefined>(
  definition: TaskDefinition<View, Uint8Array, Memory>,
): AntsTask<Memory> {
  return makeTask("ants", controlsOf, definition);
}

/** By grid, which lasts for one seat's game. */
const orderLayers: WeakMap<object, Uint8Array> = new WeakMap();

function controlsOf(turn: Turn<string>): Controls<View, Uint8Array> {
  const orders = orderLayers.get(turn.grid) ?? new Uint8Array(turn.grid.area);
  orderLayers.set(turn.grid, orders.fill(STILL));
  const submit = (): void => {
    const wishes: Wish[] = [];
    for (const ant of turn.myAnts) {
      const step = orders[ant.square];
      if (step > WEST) throw new RangeError(`an order is a step from 0 to 4, not ${step}`);
      if (step !== STILL) wishes.push({ ant, directions: [directionOf(step as Step)] });
    }
    turn.moveAll(wishes);
  };
  return { view: turn, orders, submit };
}

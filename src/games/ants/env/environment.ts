import type { Environment } from "../../../core/task.js";
import { stepOf } from "../rules/orders.js";
import type { View } from "./controls.js";
import { defaultTask } from "./default-task.js";

function readOrders({ width, height }: View, given: readonly string[], orders: Uint8Array): void {
  for (const order of given) {
    const [, row, column, letter] = order.split(" ");
    const [x, y] = [Number(column), Number(row)];
    // Of two orders for one ant, the referee takes the first.
    if (x >= 0 && x < width && y >= 0 && y < height) orders[y * width + x] ||= stepOf(letter);
  }
}

export const environment: Environment = { defaultTask, readOrders };

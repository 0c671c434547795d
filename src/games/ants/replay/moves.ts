import type { RecordedMove } from "../../../core/forecast.js";
import type { Direction } from "../sdk/directions.js";
import type { Turn } from "../sdk/turn.js";

export function movesIn(turn: Turn, orders: readonly string[]): RecordedMove[] {
  const directions = new Map<number, Direction>();
  for (const order of orders) {
    const [, row, column, direction] = order.split(" ");
    directions.set(turn.grid.square(Number(column), Number(row)), direction as Direction);
  }
  return turn.myAnts.map((from) => {
    const direction = directions.get(from.square);
    return { from, to: direction === undefined ? from : turn.neighbour(from, direction) };
  });
}

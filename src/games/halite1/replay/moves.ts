import type { RecordedMove } from "../../../core/forecast.js";
import { DIRECTIONS, type Direction } from "../sdk/square.js";
import type { Turn } from "../sdk/turn.js";

export function movesIn(turn: Turn, orders: readonly string[]): RecordedMove[] {
  const directions = new Map<number, Direction>();
  for (const order of orders) {
    const [x, y, step] = order.split(" ").map(Number);
    directions.set(y * turn.width + x, DIRECTIONS[step]);
  }
  return turn.mySquares.map((from) => ({
    from,
    to: turn.neighbour(from, directions.get(from.index) ?? "still"),
  }));
}

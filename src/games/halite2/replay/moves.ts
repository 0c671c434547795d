import type { RecordedMove } from "../../../core/forecast.js";
import { pointAt } from "../sdk/geometry.js";
import type { Turn } from "../sdk/turn.js";

export function movesIn({ myShips }: Turn, orders: readonly string[]): RecordedMove[] {
  const thrusts = new Map<number, number[]>();
  for (const order of orders) {
    const [kind, ship, ...numbers] = order.split(" ");
    if (kind === "t") thrusts.set(Number(ship), numbers.map(Number));
  }
  return myShips.map((ship) => {
    const [thrust, angle] = thrusts.get(ship.id) ?? [0, 0];
    return { from: ship, to: pointAt(ship, angle, thrust) };
  });
}

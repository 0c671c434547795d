export type Order = { readonly shipId: number } & (
  | { readonly type: "thrust"; readonly magnitude: number; readonly angle: number }
  | { readonly type: "dock"; readonly planetId: number }
  | { readonly type: "undock" }
);

/** In wire syntax, by rising ship id. */
export function writeOrders(orders: readonly Order[]): string[] {
  return orders.toSorted((left: Order, right: Order): number => left.shipId - right.shipId).map(writeOrder);
}

function writeOrder(order: Order): string {
  const ship = writeId(order.shipId);
  if (order.type === "thrust") return `t ${ship} ${order.magnitude} ${order.angle}`;
  return order.type === "dock" ? `d ${ship} ${writeId(order.planetId)}` : `u ${ship}`;
}

/** A negative id wraps to just under 2^64, which a double rounds up to one past the largest. */
function writeId(id: number): string {
  return id >= 2 ** 64 ? "-1" : String(id);
}

/**
 * V8 gives an object its own box for each field that has only ever held doubles, and a turn copies thousands
 * of coordinates from ships to moves. Once a field has held anything else, the copies share one box.
 * These are never read: they only have to be alive, with the fields of the real objects in the same order.
 */
export const SHARING_SHAPES: readonly object[] = [
  {
    kind: "",
    id: 0,
    owner: 0,
    x: null,
    y: null,
    radius: null,
    health: 0,
    status: "",
    planet: null,
    progress: 0,
    canMove: true,
  },
  { ship: null, thrust: 0, angle: 0, x: null, y: null, velocityX: null, velocityY: null },
];

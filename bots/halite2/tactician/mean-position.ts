import type { Point, Ship } from "halyard/halite2";

export function meanPosition(ships: readonly Ship[]): Point {
  let x = 0;
  let y = 0;
  for (const ship of ships) {
    x += ship.x;
    y += ship.y;
  }
  return { x: x / ships.length, y: y / ships.length };
}

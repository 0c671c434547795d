import type { Point, Ship } from "halyard/halite2";
import type { TacticianTurn } from "./parameters.js";

const CORNER_INSET = 1;

/** Lost, with a rival left to outlive: any survivor outranks any player that is out. */
export function isLost(turn: TacticianTurn): boolean {
  if (turn.playerCount <= 2) return false;
  const fleetSizes = new Array<number>(turn.playerCount).fill(0);
  for (const enemy of turn.enemyShips) fleetSizes[enemy.owner]++;
  const rivalCount = fleetSizes.filter((size: number): boolean => size > 0).length;
  const largest = Math.max(...fleetSizes);
  return (
    rivalCount >= 2 &&
    largest >= turn.parameters.desertionFleet &&
    turn.myShips.length < turn.parameters.desertionShare * largest
  );
}

/** Undocks everything, and sends `ships` to hide in the corners. */
export function desert(turn: TacticianTurn, ships: readonly Ship[]): void {
  for (const ship of turn.myShips) if (ship.status === "docked") turn.undock(ship);
  for (const ship of ships) turn.moveTo(ship, nearestCorner(turn, ship));
}

function nearestCorner({ width, height }: TacticianTurn, { x, y }: Point): Point {
  return {
    x: x < width / 2 ? CORNER_INSET : width - CORNER_INSET,
    y: y < height / 2 ? CORNER_INSET : height - CORNER_INSET,
  };
}

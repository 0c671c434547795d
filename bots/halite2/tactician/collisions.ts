import { MAX_THRUST, type Move, type Point, SHIP_RADIUS, type Ship } from "halyard/halite2";
import type { TacticianTurn } from "./parameters.js";

/** Covers the difference between our arithmetic and the referee's. */
const MARGIN = 0.01;

/**
 * Checks every direct thrust by closest approach, and hands the unsafe ones to the navigator as goals.
 * A friend with a goal counts as staying, because it will if it finds no way.
 */
export function avoidCollisions(turn: TacticianTurn): void {
  const moves = turn.myShips.map((ship: Ship): Move => turn.moveOf(ship));
  const thrusts = moves.filter((move: Move): boolean => move.thrust > 0);
  if (thrusts.length === 0) return;
  // A thrust that is taken back leaves its ship where it is, so those places have to be kept clear too.
  const starts = thrusts.map(stayingAt);
  const grounded = runningAground(turn);
  const unsafe = new Set(
    thrusts.filter((move: Move): boolean => leavesMap(turn, move) || grounded.has(move.ship)),
  );
  for (const { first, second } of turn.encounters(moves.concat(starts), 2 * SHIP_RADIUS + MARGIN)) {
    if (first.ship !== second.ship) unsafe.add(first).add(second);
  }
  for (const move of unsafe) if (move.thrust > 0) turn.moveTo(move.ship, endOf(move));
}

/** The ships whose moves touch a planet. Planets are far fewer than ships, so it is they that look around. */
function runningAground(turn: TacticianTurn): Set<Ship> {
  const grounded = new Set<Ship>();
  for (const planet of turn.planets) {
    const clearance = planet.radius + SHIP_RADIUS + MARGIN;
    for (const ship of turn.within(planet, clearance + MAX_THRUST + MARGIN, { kind: "ship", owner: "me" })) {
      const move = turn.moveOf(ship);
      if (move.thrust > 0 && turn.closestApproach(move, planet).distance <= clearance) grounded.add(ship);
    }
  }
  return grounded;
}

function leavesMap({ width, height }: TacticianTurn, move: Move): boolean {
  const { x, y } = endOf(move);
  return x < MARGIN || y < MARGIN || width - x < MARGIN || height - y < MARGIN;
}

function endOf(move: Move): Point {
  return { x: move.x + move.velocityX, y: move.y + move.velocityY };
}

/** In the SDK's order of fields, so that V8 sees one shape of move. */
function stayingAt({ ship, x, y }: Move): Move {
  return { ship, thrust: 0, angle: 0, x, y, velocityX: 0, velocityY: 0 };
}

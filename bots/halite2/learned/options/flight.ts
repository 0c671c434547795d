import { MAX_THRUST, type Point } from "halyard/halite2";
import { Helm, type View } from "halyard/halite2/env";
import { gap, squaredGap, squaredMiss, towards } from "./geometry.js";
import type { Option } from "./option.js";
import type { Craft, Scene, World } from "./scene.js";

/** From a planet's surface, for a ship's centre: on a course round it, and at the least. */
const BERTH = 1.1;
const CLEARANCE = 0.7;
const EDGE_CLEARANCE = 0.5;
/** A ship this far ahead of another may be in its way. */
const COLUMN_GAP: number = MAX_THRUST + 1;

/** Where a ship that heads for the goal, round any planet in the way, ends the turn. */
export function stepTo({ worlds }: Scene, ship: Craft, goal: Point): Point {
  const way = gap(ship, goal);
  const thrust = Math.min(Math.round(way), MAX_THRUST);
  const alongX = (goal.x - ship.x) / way;
  const alongY = (goal.y - ship.y) / way;
  let nearest = Number.POSITIVE_INFINITY;
  let obstacle: World | null = null;
  for (const world of worlds) {
    const aside = (world.y - ship.y) * alongX - (world.x - ship.x) * alongY;
    if (!(Math.abs(aside) < world.radius + BERTH)) continue;
    const ahead = (world.x - ship.x) * alongX + (world.y - ship.y) * alongY;
    if (ahead <= 0 || ahead >= way || ahead >= nearest) continue;
    nearest = ahead;
    obstacle = world;
  }
  if (obstacle === null) return towards(ship, goal, thrust);
  const across = obstacle.x - ship.x;
  const down = obstacle.y - ship.y;
  const berth = obstacle.radius + BERTH;
  const tangent = Math.sqrt(Math.max(across * across + down * down - berth * berth, 0));
  const turn = down * alongX > across * alongY ? -berth : berth;
  const aim = { x: ship.x + across * tangent - down * turn, y: ship.y + down * tangent + across * turn };
  return towards(ship, aim, thrust);
}

export function edgeRoom({ view: { width, height } }: Scene, { x, y }: Point): number {
  return Math.min(x, y, width - x, height - y);
}

/** The planets that a ship could come near in this turn. */
export function worldsAround({ worlds }: Scene, ship: Craft): World[] {
  return worlds.filter((world: World): boolean => gap(ship, world) < world.radius + 2 * MAX_THRUST);
}

export function isClear(scene: Scene, worlds: readonly World[], ship: Craft, end: Point): boolean {
  for (const world of worlds) {
    const least = world.radius + CLEARANCE;
    if (squaredMiss(ship, end, world, world) < Math.min(least * least, squaredGap(ship, world))) return false;
  }
  return edgeRoom(scene, end) > EDGE_CLEARANCE;
}

/** Gives the orders. The front of a group is steered first, so that those behind find their way clear. */
export function carryOut(view: View, chosen: readonly Option[], orders: Int32Array): void {
  const helm = new Helm(view, orders);
  const moves: [place: number, option: Option][] = [];
  for (const option of chosen) {
    const { ship, kind, objective } = option;
    if (kind === "undock") orders[ship.id] = view.flat.undockOrder();
    else if (kind === "dock" && objective !== null) helm.dockAt(ship.record, objective.world.id);
    else if (kind !== "stay") moves.push([friendsAhead(option), option]);
  }
  moves.sort(([one], [other]): number => one - other);
  // The helm rounds a thrust down.
  for (const [, { ship, end }] of moves) helm.moveTo(ship.record, end.x, end.y, -0.5);
  helm.steer({ tight: true });
}

function friendsAhead({ ship, end }: Option): number {
  let count = 0;
  for (const friend of ship.friends) {
    const ahead = (friend.x - ship.x) * (end.x - ship.x) + (friend.y - ship.y) * (end.y - ship.y);
    if (friend.isFighter && ahead > 0 && squaredGap(ship, friend) < COLUMN_GAP * COLUMN_GAP) count++;
  }
  return count;
}

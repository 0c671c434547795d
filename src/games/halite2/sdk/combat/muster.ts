import { FIRES_NEXT, FIRES_NOW, IS_ARRIVING, MAX_THRUST } from "#wasm/halite2";
import type { Point } from "../../../../core/annotations.js";
import type { Random } from "../../../../core/random.js";
import type { Kernels } from "../../kernels/kernels.js";
import type { Friend, Rival } from "../../kernels/skirmish-call.js";
import type { Bodies, Ship } from "../bodies.js";
import { MAX_HEALTH } from "../constants.js";
import { distance } from "../geometry.js";
import { type Move, packMove } from "../order.js";
import type { OrderBook } from "../order-book.js";
import { openingVolleys } from "./opening-volleys.js";
import { type Arrival, checkAmount, type Reply, type Tactics } from "./tactics.js";

/** A turn whose goals have been navigated. */
export interface Battlefield extends Bodies {
  readonly width: number;
  readonly height: number;
  readonly kernels: Kernels;
  readonly random: Random;
  readonly me: number;
  readonly book: OrderBook;
}

/** A ship or an arrival, with what the search needs to know of either side. */
export interface Unit extends Friend, Rival {
  readonly kind: "ship";
  /** Its place in the roll, which breaks ties in queries. */
  readonly id: number;
  readonly owner: number;
  readonly ship: Ship | null;
  /** It has a goal, so its move may be changed. */
  readonly isFree: boolean;
  health: number;
  traits: number;
  move: number;
  velocities: readonly Point[];
}

const AT_REST: Point = { x: 0, y: 0 };
/** An aim lies at most this far ahead, so that a step aside costs about as much wherever the goal is. */
const AIM_AHEAD: number = 2 * MAX_THRUST;

/** Every ship and arrival, as they are once the volleys that open the turn have been fired. */
export function muster(field: Battlefield, tactics: Required<Tactics>): Unit[] {
  const units = field.ships.map((ship: Ship, id: number): Unit => {
    const order = field.book.orderOf(id);
    const move = field.book.moveOf(id);
    const isFree = order?.kind === "moveTo" && move !== null;
    return {
      kind: "ship",
      id,
      owner: ship.owner,
      ship,
      isFree,
      x: ship.x,
      y: ship.y,
      health: ship.health,
      worth: checkAmount(tactics.worth(ship), "a ship's worth"),
      traits: ship.canMove && order?.kind !== "dock" ? FIRES_NOW | FIRES_NEXT : 0,
      move: move === null ? 0 : packMove(move),
      aim: isFree ? aimOf(move, order.goal) : ship,
      pull: isFree ? checkAmount(tactics.pull(ship), "a ship's pull") : 0,
      velocities: [],
    };
  });
  const { targets, damage } = openingVolleys(units, ({ traits }: Unit): boolean => traits !== 0);
  for (const unit of units) {
    unit.health -= damage[unit.id];
    if (targets[unit.id] > 0) unit.traits = FIRES_NEXT;
  }
  for (const arrival of tactics.arrivals) units.push(unitOfArrival(arrival, units.length, tactics));
  return units;
}

function unitOfArrival(arrival: Arrival, id: number, tactics: Required<Tactics>): Unit {
  const { owner, x, y } = arrival;
  const worth = checkAmount(tactics.worth(arrival), "a ship's worth");
  const traits = FIRES_NEXT | IS_ARRIVING;
  return {
    kind: "ship",
    id,
    owner,
    ship: null,
    isFree: false,
    x,
    y,
    health: MAX_HEALTH,
    worth,
    traits,
    move: 0,
    aim: arrival,
    pull: 0,
    velocities: [],
  };
}

/** A far goal may lie behind a planet, and then the navigated move shows the way to it. */
function aimOf(move: Move, goal: Point): Point {
  const gap = distance(move, goal);
  if (gap <= MAX_THRUST || move.thrust < MAX_THRUST - 1) return goal;
  const turns = Math.min(gap, AIM_AHEAD) / move.thrust;
  return { x: move.x + move.velocityX * turns, y: move.y + move.velocityY * turns };
}

/** Asks the replies about an enemy, the first time that it is near a fight. */
export function guessVelocities(rival: Unit, replies: readonly Reply[]): void {
  const { ship } = rival;
  if (rival.velocities.length > 0) return;
  rival.velocities = ship?.canMove
    ? replies.map((reply: Reply): Point => possible(reply.velocityOf(ship), ship))
    : [AT_REST];
}

function possible(velocity: Point, ship: Ship): Point {
  const speed = distance(AT_REST, velocity);
  // A copy, since a reply may fill the same object each time.
  if (speed <= MAX_THRUST) return { x: velocity.x, y: velocity.y };
  if (Number.isFinite(speed))
    return { x: (velocity.x * MAX_THRUST) / speed, y: (velocity.y * MAX_THRUST) / speed };
  throw new RangeError(`expected a velocity for ship ${ship.id}, but got ${velocity.x}, ${velocity.y}`);
}

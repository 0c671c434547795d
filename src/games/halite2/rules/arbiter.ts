import type { Planet, Ship, TurnEvent } from "./bodies.js";
import type { Vector } from "./imitation/vector.js";

export interface DockingRequest {
  readonly ship: Ship;
  readonly planet: Planet;
}

/** Whether a new ship would have room at the point, and `margin` to spare. */
export type RoomTest = (point: Vector, margin: number) => boolean;

/** Takes the decisions in which official engines differ, so that a game from any of them can be checked. */
export interface Arbiter {
  /** Sorts the requests into the order in which they are answered. */
  orderDocking(requests: DockingRequest[]): void;
  /** Of a free planet's stored production, when a player takes it. */
  productionKept(planet: Planet): number;
  /** Whether a ship that found its planet full stays out of a fight over it. */
  staysOut(planet: Planet): boolean;
  /** In the order in which they are resolved. */
  events(): TurnEvent[];
  /** `sum` is that of the shares which hit the ship at this time. */
  volleyDamage(victim: Ship, time: number, sum: number): number;
  /** `points` are in order of preference. */
  spawnPoint(planet: Planet, points: readonly Vector[], hasRoom: RoomTest): Vector | undefined;
}

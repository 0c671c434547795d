import { DOCKED, UNDOCKED } from "../protocol/message.js";
import { type Constants, toUint16 } from "./constants.js";
import { Vector } from "./imitation/vector.js";
import { AT_REST, type Velocity } from "./velocity.js";

export interface PlanetSite {
  readonly x: number;
  readonly y: number;
  readonly radius: number;
}

export type Body = Ship | Planet;

export class Ship {
  readonly type = "ship" as const;
  /** The official engine's hash of this ship. */
  readonly key: number;
  readonly radius: number;
  health: number;
  velocity: Velocity = AT_REST;
  status: number = UNDOCKED;
  /** Keeps the old planet after a normal undock, as the wire does. */
  planetId: number = 0;
  progress: number = 0;
  cooldown: number = 0;
  /** Its index in `World.ships`. */
  order: number = 0;

  constructor(
    readonly id: number,
    readonly owner: number,
    readonly position: Vector,
    constants: Constants,
  ) {
    this.key = id * 256 + owner;
    this.radius = constants.SHIP_RADIUS;
    this.health = constants.BASE_SHIP_HEALTH;
  }

  /** Undocks at once, without telling the planet. */
  castOff(): void {
    this.status = UNDOCKED;
    this.progress = 0;
    this.planetId = 0;
  }
}

export class Planet {
  readonly type = "planet" as const;
  readonly key: number;
  readonly order: number;
  readonly position: Vector;
  readonly velocity: Velocity = AT_REST;
  readonly radius: number;
  readonly spots: number;
  health: number;
  resources: number;
  storedProduction: number = 0;
  /** Docking, docked and undocking ships, in the order that they came. */
  attached: Ship[] = [];
  /** Worked out when the planet first builds a ship. */
  spawnPoints: readonly Vector[] | null = null;

  constructor(
    readonly id: number,
    { x, y, radius }: PlanetSite,
    constants: Constants,
  ) {
    this.key = id * 256 + 255;
    this.order = id;
    this.position = new Vector(x, y);
    this.radius = radius;
    this.spots = Math.max(1, Math.ceil(radius / 3));
    this.health = toUint16(radius * constants.MAX_SHIP_HEALTH);
    this.resources = toUint16(radius * constants.RESOURCES_PER_RADIUS);
  }

  get owner(): number | null {
    return this.attached.length === 0 ? null : this.attached[0].owner;
  }

  dockedCount(): number {
    let count = 0;
    for (const ship of this.attached) if (ship.status === DOCKED) count++;
    return count;
  }

  detach(leaver: Ship): void {
    this.attached = this.attached.filter((ship: Ship): boolean => ship !== leaver);
  }
}

export const isAlive = (body: Body): boolean => body.health > 0;
export const idOf = ({ id }: { readonly id: number }): number => id;

export interface TurnEvent {
  readonly kind: "attack" | "collision" | "leaving";
  /** Of two ships, the earlier in the world's list. */
  readonly ship: Ship;
  /** The ship itself, when it leaves the map. */
  readonly other: Body;
  readonly time: number;
}

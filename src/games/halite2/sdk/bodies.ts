import { MAX_SHIPS, SHIP_RADIUS } from "#wasm/halite2";

/** In the order of the wire's numbers. */
export const SHIP_STATUSES = ["undocked", "docking", "docked", "undocking"] as const;

export type ShipStatus = (typeof SHIP_STATUSES)[number];

export interface Ship {
  readonly kind: "ship";
  readonly id: number;
  readonly owner: number;
  readonly x: number;
  readonly y: number;
  readonly radius: number;
  readonly health: number;
  readonly status: ShipStatus;
  /** Null when undocked. */
  readonly planet: Planet | null;
  /** The turns left of docking or undocking. */
  readonly progress: number;
  /** Whether it can thrust or dock in this turn: it is undocked, or will be before orders are carried out. */
  readonly canMove: boolean;
}

export interface Planet {
  readonly kind: "planet";
  readonly id: number;
  /** Null when unowned. Player 0 is an owner like any other. */
  readonly owner: number | null;
  readonly x: number;
  readonly y: number;
  readonly radius: number;
  readonly health: number;
  readonly spots: number;
  readonly freeSpots: number;
  /** Those that hold a spot: docking, docked and undocking. */
  readonly ships: readonly Ship[];
  /** Towards the next ship, which takes `SHIP_COST`. */
  readonly storedProduction: number;
}

export type Body = Ship | Planet;

export interface Bodies {
  /** By owner, and then by rising id. */
  readonly ships: readonly Ship[];
  /** The living ones, by rising id. */
  readonly planets: readonly Planet[];
}

type OpenShip = { -readonly [Field in keyof Ship]: Ship[Field] };
type OpenPlanet = Planet & { readonly ships: Ship[] };

/** Makes the ships and planets of one state, each once, and ties the ships that hold a spot to their planets. */
export class BodiesBuilder {
  private readonly ships: OpenShip[] = [];
  private shipCount: number = 0;
  private readonly planets: Map<number, OpenPlanet> = new Map();
  /** The wire has the ships before their planets. */
  private readonly attached: { readonly ship: OpenShip; readonly planetId: number }[] = [];

  /** Optional: a list that grows ship by ship costs as much as the ships. */
  expectShips(count: number): void {
    this.ships.length = this.shipCount + Math.min(count, MAX_SHIPS);
  }

  /** `planetId` is stale after an undock, so it is read only for the other statuses. */
  addShip(
    id: number,
    owner: number,
    x: number,
    y: number,
    health: number,
    status: ShipStatus,
    planetId: number,
    progress: number,
  ): void {
    const canMove = status === "undocked" || (status === "undocking" && progress === 1);
    const ship: OpenShip = {
      kind: "ship",
      id,
      owner,
      x,
      y,
      radius: SHIP_RADIUS,
      health,
      status,
      planet: null,
      progress,
      canMove,
    };
    this.ships[this.shipCount++] = ship;
    if (status !== "undocked") this.attached.push({ ship, planetId });
  }

  addPlanet(planet: Omit<Planet, "kind" | "freeSpots" | "ships">, takenSpots: number): void {
    const { id, owner, x, y, radius, health, spots, storedProduction } = planet;
    const freeSpots = Math.max(spots - takenSpots, 0);
    this.planets.set(id, {
      kind: "planet",
      id,
      owner,
      x,
      y,
      radius,
      health,
      spots,
      freeSpots,
      ships: [],
      storedProduction,
    });
  }

  finish(): Bodies {
    for (const { ship, planetId } of this.attached) {
      const planet = this.planets.get(planetId);
      ship.planet = planet ?? null;
      planet?.ships.push(ship);
    }
    return { ships: this.ships, planets: [...this.planets.values()] };
  }
}

/** The wire's numbers for a ship's docking status. */
export const UNDOCKED = 0;
export const DOCKING = 1;
export const DOCKED = 2;
export const UNDOCKING = 3;

export interface ShipReport {
  readonly id: number;
  readonly owner: number;
  readonly x: number;
  readonly y: number;
  readonly health: number;
  readonly status: number;
  /** Stale after an undock: trust it only when the status is not `UNDOCKED`. */
  readonly planetId: number;
  readonly progress: number;
}

export interface PlanetReport {
  readonly id: number;
  readonly x: number;
  readonly y: number;
  readonly health: number;
  readonly radius: number;
  readonly spots: number;
  readonly storedProduction: number;
  readonly resources: number;
  readonly owner: number | null;
  readonly attachedShipIds: readonly number[];
}

/** A state line, with what the start-up lines said. */
export interface Halite2Message {
  readonly phase: "setup" | "turn";
  readonly playerId: number;
  readonly width: number;
  readonly height: number;
  readonly playerCount: number;
  /** By owner, and then by rising id. */
  readonly ships: readonly ShipReport[];
  /** The living ones, by rising id. */
  readonly planets: readonly PlanetReport[];
}

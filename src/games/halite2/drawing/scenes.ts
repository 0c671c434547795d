import type { Point } from "../../../core/annotations.js";
import type { Death } from "../../../drawing/painter.js";
import type { DockingName } from "../replay/format.js";
import type { Constants } from "../rules/constants.js";

// A time is a frame's number plus a fraction of the turn that follows it.

export interface ShipState extends Point {
  readonly health: number;
  readonly status: DockingName;
  readonly planet?: number;
  readonly turnsLeft?: number;
  /** In degrees: the angle of its latest thrust. */
  readonly heading: number;
  /** What it was told to do in the turn that follows. */
  readonly order?: string;
  readonly thrust?: number;
}

export interface PlanetState {
  readonly seat: number | null;
  readonly health: number;
  readonly attached: number;
  readonly stored: number;
}

export interface Ending extends Point {
  readonly time: number;
}

/** One ship's life. Kept ship by ship, a game compresses far better than frame by frame. */
export interface ShipTrack {
  readonly id: number;
  readonly seat: number;
  /** The frame of its first state. */
  readonly from: number;
  readonly states: ShipState[];
  /** Null for a survivor, and for a ship that vanished with its ejected player. */
  ending: Ending | null;
}

export interface PlanetTrack extends Point {
  readonly id: number;
  readonly radius: number;
  readonly spots: number;
  /** By frame, for as long as it lasts. */
  readonly states: readonly PlanetState[];
}

export interface Volley {
  readonly time: number;
  readonly shooter: number;
  readonly targets: readonly number[];
}

export interface Scenes {
  readonly constants: Constants;
  readonly ships: readonly ShipTrack[];
  readonly planets: readonly PlanetTrack[];
  readonly deaths: readonly Death[];
  /** By the frame that they follow. */
  readonly volleys: readonly (readonly Volley[])[];
}

/** A ship's subject is its id. */
export function subjectOfPlanet({ id }: PlanetTrack): number {
  return -1 - id;
}

/** Undefined unless the ship exists in that frame. */
export function stateOf(ship: ShipTrack, frame: number): ShipState | undefined {
  return frame < ship.from ? undefined : ship.states[frame - ship.from];
}

/** Before its life a ship is where it will appear, and afterwards where it ended. */
export function placeOf({ from, states, ending }: ShipTrack, time: number): Point {
  const age = Math.min(Math.max(Math.floor(time) - from, 0), states.length - 1);
  const start = states[age];
  const isLast = age === states.length - 1;
  const end = isLast ? (ending ?? start) : states[age + 1];
  const duration = isLast && ending !== null ? ending.time - from - age : 1;
  const share = Math.min(Math.max((time - from - age) / Math.max(duration, 1e-9), 0), 1);
  return { x: start.x + (end.x - start.x) * share, y: start.y + (end.y - start.y) * share };
}

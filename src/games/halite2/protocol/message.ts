import type { Bodies } from "../sdk/bodies.js";

/** The wire's numbers for a ship's docking status. */
export const UNDOCKED = 0;
export const DOCKING = 1;
export const DOCKED = 2;
export const UNDOCKING = 3;

/** A state line, with what the start-up lines said. Its ships and planets are the very objects that a turn hands out. */
export interface Halite2Message extends Bodies {
  readonly phase: "setup" | "turn";
  readonly playerId: number;
  readonly width: number;
  readonly height: number;
  readonly playerCount: number;
}

import type { Frame, GameMap } from "../board.js";

export const SETUP_LIMIT_MS = 30_000;
export const TURN_LIMIT_MS = 1500;

export interface SetupMessage extends GameMap {
  readonly phase: "setup";
  /** From 1. */
  readonly playerId: number;
}

export interface TurnMessage extends Frame {
  readonly phase: "turn";
}

/** The game has no end message. */
export type Halite1Message = SetupMessage | TurnMessage;

export function timeLimitOf(turn: number): number {
  return turn === 0 ? SETUP_LIMIT_MS : TURN_LIMIT_MS;
}

/** The engine does not say, but every player has a start square. */
export function playerCountOf({ playerId, owners }: SetupMessage): number {
  return Math.max(playerId, ...new Set(owners));
}

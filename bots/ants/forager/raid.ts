import type { Turn } from "halyard/ants";
import { marchOn } from "./march.js";

/** Sends every idle ant at the nearest enemy hill that has been seen. */
export function raid(turn: Turn): void {
  marchOn(turn, turn.enemyHills);
}

import type { Scene } from "./scene.js";

/** A wreck still fires and mines like a whole ship, so only this share of a ship's worth goes with its health. */
const HEALTH_SHARE = 0.6;
/** What a miner is worth beyond a fighter, for the ships that it will build. */
const MINING_WORTH = 0.3;

export function shipWorth(health: number): number {
  return 1 - HEALTH_SHARE + HEALTH_SHARE * health;
}

/** From -1 to 1: our amount against the greatest of the others. */
export function leadOf(amounts: readonly number[], me: number): number {
  const rival = Math.max(0, ...amounts.filter((_amount: number, player: number): boolean => player !== me));
  return (amounts[me] - rival) / (amounts[me] + rival || 1);
}

/** By player, in ships, with those that are partly built. */
export function fleetWorths({ view, crafts, worlds }: Scene): number[] {
  const worths = new Array<number>(view.playerCount).fill(0);
  for (const { owner, health, isFighter } of crafts)
    worths[owner] += shipWorth(health) + (isFighter ? 0 : MINING_WORTH);
  for (const { owner, progress } of worlds) if (owner >= 0) worths[owner] += progress;
  return worths;
}

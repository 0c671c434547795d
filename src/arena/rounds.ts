import { mixSeed, Random } from "../core/random.js";

/** A round is one seed, played once from every seat. */
export interface Seating {
  readonly seed: number;
  /** For each seat, which of the run's bots sits there. */
  readonly lineup: readonly number[];
}

/** Where `bots` sit in a stage's game number `index`. Runs with neighbouring seeds share no maps. */
export function seatingOf(runSeed: number, stage: number, index: number, bots: readonly number[]): Seating {
  // The official engines take 0 for "no seed".
  const seed = mixSeed(runSeed, stage, Math.floor(index / bots.length)) || 1;
  // Rotation alone would give each bot the same neighbours in every round.
  const order = new Random(seed).shuffle([...bots]);
  const turn = index % bots.length;
  return { seed, lineup: [...order.slice(turn), ...order.slice(0, turn)] };
}

export function inWholeRounds(games: number, seats: number): number {
  return Math.ceil(games / seats) * seats;
}

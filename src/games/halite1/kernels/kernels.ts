import type { Size } from "../../../core/match.js";

export interface Layout extends Size {
  /** A table of moves: where each leads. */
  readonly destinations: Int32Array;
}

/** What `Turn.fight` documents, checked and as flat arrays. */
export interface Battle {
  readonly me: number;
  readonly owners: Uint8Array;
  readonly strengths: Uint8Array;
  readonly productions: Uint8Array;
  /** The orders to start from. */
  readonly moves: Uint8Array;
  readonly gains: Float64Array;
  readonly odds: Float64Array;
  readonly worth: Float64Array;
  readonly enemyWorth: Float64Array;
  readonly damageWorth: number;
  readonly sweeps: number;
  readonly seed: number;
}

/** By `Square.index`, the sums along the tunnel that starts on each square. */
export interface Tunnels {
  readonly costs: Float64Array;
  readonly yields: Float64Array;
}

/** What both backends implement. A call sets up all the scratch memory that it reads, and returns copies. */
export interface Kernels {
  /** The improved orders. */
  fight(layout: Layout, battle: Battle): Uint8Array;
  tunnel(layout: Layout, costs: Float64Array, yields: Float64Array, carry: number, breadth: number): Tunnels;
}

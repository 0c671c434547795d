import type { Exports } from "#wasm/halite1";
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

const BATTLE_LAYERS = [
  "owners",
  "strengths",
  "productions",
  "moves",
  "gains",
  "odds",
  "worth",
  "enemyWorth",
] as const;

/** A call sets up all the scratch memory that it reads, and returns copies. */
export class Kernels {
  private readonly core: Exports;

  constructor(core: Exports) {
    this.core = core;
  }

  /** The improved orders. */
  fight(layout: Layout, battle: Battle): Uint8Array {
    const { core } = this;
    const area = this.load(layout);
    for (const name of BATTLE_LAYERS) core[name].set(battle[name]);
    core.fight(battle.me, battle.damageWorth, battle.sweeps, battle.seed);
    return core.moves.slice(0, area);
  }

  tunnel(layout: Layout, costs: Float64Array, yields: Float64Array, carry: number, breadth: number): Tunnels {
    const { core } = this;
    const area = this.load(layout);
    core.costs.set(costs);
    core.yields.set(yields);
    core.tunnel(carry, breadth);
    return { costs: core.costs.slice(0, area), yields: core.yields.slice(0, area) };
  }

  /** Returns the area. */
  private load({ width, height, destinations }: Layout): number {
    this.core.setSize(width, height);
    this.core.destinations.set(destinations);
    return width * height;
  }
}

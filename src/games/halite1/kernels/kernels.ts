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

/** A board and an `ExpansionPolicy`, checked and as flat arrays. */
export interface Economy extends Pick<Battle, "me" | "owners" | "strengths" | "productions"> {
  readonly settings: readonly number[];
  readonly landCosts: Float64Array;
  readonly landYields: Float64Array;
  readonly fronts: Float64Array;
}

/** Why `Turn.expand` gave its orders, by `Square.index`. */
export interface Expansion {
  /** Of the neutral squares that we could take next; `Infinity` elsewhere. */
  readonly prices: Float64Array;
  /** The lowest price of a target or a front, with the walk there added. */
  readonly potential: Float64Array;
  /** 1 on pieces that a capture counts on, and on the squares that are taken this turn. */
  readonly isClaimed: Uint8Array;
}

export interface ExpansionRollout {
  readonly turns: number;
  /** Each turn's orders, one turn after another: by `Square.index`, a place in `DIRECTIONS`. */
  readonly orders: Uint8Array;
  /** By `Square.index`, the turn in which it was taken, from 1; 0 if it was not. */
  readonly takenAt: Uint8Array;
  /** By `Square.index`, at the end. */
  readonly strengths: Uint8Array;
}

const ECONOMY_LAYERS = [
  "owners",
  "strengths",
  "productions",
  "settings",
  "landCosts",
  "landYields",
  "fronts",
] as const;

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

  expand(layout: Layout, economy: Economy): Expansion & { readonly moves: Uint8Array } {
    const { core } = this;
    const area = this.load(layout);
    for (const name of ECONOMY_LAYERS) core[name].set(economy[name]);
    core.expand(economy.me);
    return {
      moves: core.moves.slice(0, area),
      prices: core.prices.slice(0, area),
      potential: core.potential.slice(0, area),
      isClaimed: core.isClaimed.slice(0, area),
    };
  }

  rollOut(layout: Layout, economy: Economy, mostTurns: number, mostLand: number): ExpansionRollout {
    const { core } = this;
    const area = this.load(layout);
    for (const name of ECONOMY_LAYERS) core[name].set(economy[name]);
    const turns = core.rollOut(economy.me, mostTurns, mostLand);
    return {
      turns,
      orders: core.script.slice(0, turns * area),
      takenAt: core.takenAt.slice(0, area),
      strengths: core.strengths.slice(0, area),
    };
  }

  /** Returns the area. */
  private load({ width, height, destinations }: Layout): number {
    this.core.setSize(width, height);
    this.core.destinations.set(destinations);
    return width * height;
  }
}

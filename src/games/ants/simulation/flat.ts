import * as layout from "#wasm/ants/simulation";
import type { SimulatedStanding } from "../../../core/simulation.js";
import { FlatState } from "../../../runtime/simulation.js";
import type { Rules } from "./rules.js";
import { listIn } from "./state.js";
import type { AntsFlat } from "./types.js";

/** What a simulation shares with its clones. */
interface Shared {
  readonly rules: Rules;
  readonly players: readonly number[];
  readonly noOrders: Uint8Array;
  readonly antWorth: number;
}

export class Flat extends FlatState<Uint8Array> implements AntsFlat {
  readonly words: Int32Array;
  readonly players: readonly number[];
  protected readonly noOrders: Uint8Array;
  readonly #shared: Shared;
  readonly #lists: Int32Array[] = [];

  private constructor(words: Int32Array, shared: Shared) {
    super(new Uint8Array(words.buffer));
    this.words = words;
    this.players = shared.players;
    this.noOrders = shared.noOrders;
    this.#shared = shared;
  }

  static of(words: Int32Array, rules: Rules, antWorth: number): Flat {
    const players = Object.freeze([...Array(words[layout.PLAYER_COUNT]).keys()]);
    const noOrders = new Uint8Array(words[layout.ANT_SLOTS] + words[layout.HILL_COUNT]);
    return new Flat(words, { rules, players, noOrders, antWorth });
  }

  get number(): number {
    return this.words[layout.TURN] + 1;
  }

  get isOver(): boolean {
    return this.words[layout.ENDING] !== layout.PLAYING;
  }

  get scores(): Int32Array {
    return this.list(layout.SCORES);
  }

  get hives(): Int32Array {
    return this.list(layout.HIVES);
  }

  get antCounts(): Int32Array {
    return this.list(layout.ANT_COUNTS);
  }

  get antSquares(): Int32Array {
    return this.list(layout.ANT_SQUARES);
  }

  get antOwners(): Int32Array {
    return this.list(layout.ANT_OWNERS);
  }

  get antDeaths(): Int32Array {
    return this.list(layout.ANT_DEATHS);
  }

  get hillSquares(): Int32Array {
    return this.list(layout.HILL_SQUARES);
  }

  get hillOwners(): Int32Array {
    return this.list(layout.HILL_OWNERS);
  }

  get hillRazes(): Int32Array {
    return this.list(layout.HILL_RAZES);
  }

  get foodSquares(): Int32Array {
    return this.list(layout.FOOD_SQUARES);
  }

  get foodArrivals(): Int32Array {
    return this.list(layout.FOOD_ARRIVALS);
  }

  get foodRemovals(): Int32Array {
    return this.list(layout.FOOD_REMOVALS);
  }

  get foodGatherers(): Int32Array {
    return this.list(layout.FOOD_GATHERERS);
  }

  list(list: number): Int32Array {
    this.#lists[list] ??= listIn(this.words, list);
    return this.#lists[list];
  }

  slotAt(square: number): number {
    const { antSquares, antDeaths } = this;
    let slot = square >= 0 ? antSquares.indexOf(square) : -1;
    while (slot >= 0 && antDeaths[slot] !== 0) slot = antSquares.indexOf(square, slot + 1);
    return slot;
  }

  eject(player: number): void {
    if (!this.players.includes(player)) throw new RangeError(`there is no player ${player} to eject`);
    this.checkNotOver();
    this.changes++;
    this.words.set(this.#shared.rules.eject(this.words, player));
  }

  clone(): Flat {
    return new Flat(this.words.slice(), this.#shared);
  }

  standings(): SimulatedStanding[] {
    const scores = [...this.scores];
    return scores.map((score, player) => ({
      player,
      rank: 1 + scores.filter((other) => other > score).length,
      score,
    }));
  }

  protected play(orders: Uint8Array): void {
    this.words.set(this.#shared.rules.step(this.words, orders));
  }

  protected rollOut(plan: readonly Uint8Array[], turns: number, scores: Float64Array, at: number): void {
    const { rules, antWorth } = this.#shared;
    const end = rules.rollOut(this.words, plan, turns, this.noOrders);
    for (let player = 0; player < this.players.length; player++) {
      const ants = end[end[layout.ANT_COUNTS] + player] + end[end[layout.HIVES] + player];
      scores[at + player] = end[end[layout.SCORES] + player] + antWorth * ants;
    }
  }

  protected isSameGame(saved: Uint8Array): boolean {
    const { words, state } = this;
    const isSame = (first: number, end: number): boolean =>
      Buffer.prototype.compare.call(state, saved, 4 * first, 4 * end, 4 * first, 4 * end) === 0;
    return (
      isSame(0, layout.TURN) &&
      isSame(words[layout.WATER], words[layout.SCORES]) &&
      isSame(words[layout.HILL_SQUARES], words[layout.HILL_TOUCHES])
    );
  }
}

import {
  ALIVE,
  DEATH_TURNS,
  type Exports,
  HEADER_BYTES,
  HEIGHT,
  IS_OVER,
  kernels,
  MAP_HASH,
  PLAYER_COUNT,
  TERRITORIES,
  TERRITORY_SUMS,
  TURN_LIMIT,
  TURNS_PLAYED,
  WIDTH,
} from "#wasm/halite1/simulation";
import { type BackendChoice, selectBackend } from "../../../backend/select-backend.js";
import type { FlatSimulation, SimulatedStanding } from "../../../core/simulation.js";
import { FlatState } from "../../../runtime/simulation.js";
import { foldBytes, type GameMap, turnLimit } from "../board.js";
import { type Career, ranksOf } from "../rules/ranking.js";

/** Layers are views of the state by `Square.index`, and orders are places in `DIRECTIONS` by the same. */
export interface Flat extends FlatSimulation<Uint8Array>, GameMap {}

/** Where a game stands, beside its board. */
export interface Progress {
  readonly playerCount: number;
  readonly turnsPlayed: number;
  readonly maxTurns?: number;
  /** By seat. By default the game has no past: each player has only ever had what it has now. */
  readonly careers?: readonly Career[];
}

/** Each method works on a copy of the state, and returns a view of the result that the next call overwrites. */
class Rules {
  private readonly core: Exports;
  private result: Uint8Array = new Uint8Array();

  constructor(core: Exports) {
    this.core = core;
  }

  takeStock(state: Uint8Array): Uint8Array {
    const result = this.load(state);
    this.core.takeStockOfState();
    return result;
  }

  step(state: Uint8Array, orders: Uint8Array): Uint8Array {
    const result = this.load(state);
    this.core.orders.set(orders);
    this.core.stepState();
    return result;
  }

  rollOut(state: Uint8Array, plan: readonly Uint8Array[], turns: number, noOrders: Uint8Array): Uint8Array {
    const result = this.load(state);
    for (let turn = 0; turn < turns && result[4 * IS_OVER] === 0; turn++) {
      if (turn <= plan.length) this.core.orders.set(plan[turn] ?? noOrders);
      this.core.stepState();
    }
    return result;
  }

  private load(state: Uint8Array): Uint8Array {
    if (this.result.length !== state.length) this.result = this.core.state.subarray(0, state.length);
    this.result.set(state);
    return this.result;
  }
}

/** What a state and its clones have in common. */
interface Family {
  readonly rules: Rules;
  readonly players: readonly number[];
  readonly noOrders: Uint8Array;
}

/** A game of Halite I between two turns, for the referee and for simulations alike. */
export class Halite1State extends FlatState<Uint8Array> implements Flat {
  readonly players: readonly number[];
  readonly width: number;
  readonly height: number;
  protected readonly noOrders: Uint8Array;
  private readonly family: Family;
  /** Made on demand, since a view costs a good part of a clone. */
  private readonly layers: Uint8Array[] = [];

  private constructor(state: Uint8Array, family: Family) {
    super(state);
    this.family = family;
    this.players = family.players;
    this.noOrders = family.noOrders;
    this.width = wordOf(state, WIDTH);
    this.height = wordOf(state, HEIGHT);
  }

  static of(map: GameMap, progress: Progress, choice: BackendChoice = { backend: "wasm" }): Halite1State {
    const { playerCount, turnsPlayed, maxTurns = Number.POSITIVE_INFINITY, careers } = progress;
    const area = map.owners.length;
    const state = new Uint8Array(HEADER_BYTES + 3 * area);
    const header = new Int32Array(state.buffer, 0, HEADER_BYTES / 4);
    header[WIDTH] = map.width;
    header[HEIGHT] = map.height;
    header[PLAYER_COUNT] = playerCount;
    header[MAP_HASH] = foldBytes(map.productions);
    header[TURN_LIMIT] = Math.min(maxTurns, turnLimit(map));
    header[TURNS_PLAYED] = turnsPlayed;
    state.set(map.owners, HEADER_BYTES);
    state.set(map.strengths, HEADER_BYTES + area);
    state.set(map.productions, HEADER_BYTES + 2 * area);
    const players = Object.freeze(Array.from({ length: playerCount }, (_, seat): number => seat + 1));
    for (const seat of players.keys()) header[DEATH_TURNS + seat] = careers?.[seat].diedIn ?? ALIVE;
    const rules = selectBackend(kernels, choice, Rules);
    state.set(rules.takeStock(state));
    for (const seat of players.keys()) {
      header[TERRITORY_SUMS + seat] = careers?.[seat].territorySum ?? header[TERRITORIES + seat];
    }
    return new Halite1State(state, { rules, players, noOrders: new Uint8Array(area) });
  }

  get number(): number {
    return wordOf(this.state, TURNS_PLAYED) + 1;
  }

  get isOver(): boolean {
    return wordOf(this.state, IS_OVER) !== 0;
  }

  get owners(): Uint8Array {
    return this.layer(0);
  }

  get strengths(): Uint8Array {
    return this.layer(1);
  }

  get productions(): Uint8Array {
    return this.layer(2);
  }

  careerOf(id: number): Career {
    const diedIn = wordOf(this.state, DEATH_TURNS + id - 1);
    return {
      id,
      diedIn: diedIn === ALIVE ? null : diedIn,
      territory: wordOf(this.state, TERRITORIES + id - 1),
      territorySum: wordOf(this.state, TERRITORY_SUMS + id - 1),
    };
  }

  clone(): Halite1State {
    return new Halite1State(this.state.slice(), this.family);
  }

  standings(): SimulatedStanding[] {
    const careers = this.players.map((id: number): Career => this.careerOf(id));
    const ranks = ranksOf(careers);
    return careers.map(
      ({ id, territory }, seat): SimulatedStanding => ({ player: id, rank: ranks[seat], score: territory }),
    );
  }

  /** For an ejection in the set-up, which no step follows. */
  takeStock(): void {
    this.state.set(this.family.rules.takeStock(this.state));
  }

  /** For the referee: `step` without its checks, since altered engines have played past the end. */
  play(orders: Uint8Array): void {
    this.state.set(this.family.rules.step(this.state, orders));
  }

  protected rollOut(plan: readonly Uint8Array[], turns: number, scores: Float64Array, at: number): void {
    const end = this.family.rules.rollOut(this.state, plan, turns, this.noOrders);
    for (let seat = 0; seat < this.players.length; seat++)
      scores[at + seat] = wordOf(end, TERRITORIES + seat);
  }

  protected isSameGame(saved: Uint8Array): boolean {
    for (let at = 0; at < 4 * TURNS_PLAYED; at++) if (saved[at] !== this.state[at]) return false;
    return true;
  }

  private layer(index: number): Uint8Array {
    const area = this.noOrders.length;
    const start = HEADER_BYTES + index * area;
    this.layers[index] ??= this.state.subarray(start, start + area);
    return this.layers[index];
  }
}

function wordOf(state: Uint8Array, word: number): number {
  const at = 4 * word;
  return state[at] | (state[at + 1] << 8) | (state[at + 2] << 16) | (state[at + 3] << 24);
}

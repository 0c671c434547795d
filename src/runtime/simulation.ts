// What the simulations of all games share: the checks, and the life of a simulated turn.
import { noDrawing } from "../core/annotations.js";
import { mixSeed, Random } from "../core/random.js";
import type {
  FlatOrders,
  FlatSimulation,
  SimulatedStanding,
  Simulation,
  SimulationOptions,
} from "../core/simulation.js";
import type { Tools } from "../core/tools.js";

/** A game's state, as one block of memory, and its step. */
export abstract class FlatState<Orders extends FlatOrders> implements FlatSimulation<Orders> {
  readonly state: Uint8Array;
  /** How often the state was stepped or restored, which tells a turn that it is stale. */
  changes: number = 0;

  constructor(state: Uint8Array) {
    this.state = state;
  }

  abstract readonly number: number;
  abstract readonly players: readonly number[];
  abstract readonly isOver: boolean;
  /** Never written to: it shows what orders look like, and is played after a plan's end. */
  protected abstract readonly noOrders: Orders;
  abstract clone(): FlatState<Orders>;
  abstract standings(): SimulatedStanding[];
  /** Must write `state` with one copy, so that the deadline cannot leave half a turn in it. */
  protected abstract play(orders: Orders): void;
  /** Plays `turns` turns of a copy of the state, or up to the end, and writes the scores from `scores[at]` on. */
  protected abstract rollOut(plan: readonly Orders[], turns: number, scores: Float64Array, at: number): void;
  /** Whether a block of the right length is a state of this game and map. */
  protected abstract isSameGame(saved: Uint8Array): boolean;

  createOrders(): Orders {
    return this.noOrders.slice() as Orders;
  }

  step(orders: Orders): void {
    this.checkNotOver();
    this.checkOrders(orders);
    this.changes++;
    this.play(orders);
  }

  save(into: Uint8Array = new Uint8Array(this.state.length)): Uint8Array {
    if (!this.fits(into)) throw new RangeError(`save() needs a Uint8Array of ${this.state.length} bytes`);
    into.set(this.state);
    return into;
  }

  restore(saved: Uint8Array): void {
    if (!this.fits(saved) || !this.isSameGame(saved)) {
      throw new RangeError("restore() was not given a state saved from this simulation or its clones");
    }
    this.changes++;
    this.state.set(saved);
  }

  rollouts(plans: readonly (readonly Orders[])[], turns?: number): Float64Array {
    if (turns !== undefined && !(Number.isInteger(turns) && turns >= 0)) {
      throw new RangeError(`a rollout lasts a whole number of turns, not ${turns}`);
    }
    const seats = this.players.length;
    const scores = new Float64Array(plans.length * seats);
    for (let index = 0; index < plans.length; index++) {
      const plan = plans[index];
      if (!Array.isArray(plan)) throw new TypeError("a plan is a list of orders, one for each turn");
      for (const orders of plan) this.checkOrders(orders);
      this.rollOut(plan, turns ?? plan.length, scores, index * seats);
    }
    return scores;
  }

  checkNotOver(): void {
    if (this.isOver) throw new Error(`the simulated game ended after turn ${this.number - 1}; check isOver`);
  }

  private fits(block: Uint8Array): boolean {
    return block instanceof Uint8Array && block.length === this.state.length;
  }

  private checkOrders(orders: Orders): void {
    const { constructor: type, length } = this.noOrders;
    if (orders instanceof type && orders.length === length) return;
    throw new RangeError(`orders must be a ${type.name} of ${length} numbers, as createOrders() makes`);
  }
}

/** A player's turn in a simulation. */
export interface SimulatedSeat<Turn, Orders> {
  readonly turn: Turn;
  /** Adds the orders given on the turn, and its goals, to every player's. */
  enterOrders(orders: Orders): void;
  /** What the SDK remembers for this player's next turn. Clones share it, so it must not change afterwards. */
  carry?(): unknown;
}

/** A game's way to show a state to a player. The turn calls `checkFresh` before it answers or takes an order. */
export type OpenSeat<Turn, Orders, Flat> = (
  flat: Flat,
  player: number,
  tools: Tools<string>,
  checkFresh: () => void,
  carried: unknown,
) => SimulatedSeat<Turn, Orders>;

export class TurnSimulation<Turn, Orders extends FlatOrders, Flat extends FlatState<Orders>>
  implements Simulation<Turn, Flat>
{
  readonly flat: Flat;
  readonly #openSeat: OpenSeat<Turn, Orders, Flat>;
  readonly #tools: Tools<string>;
  readonly #options: SimulationOptions;
  /** By seat, the turns that were opened when the state had seen this many changes. */
  #open: { changes: number; seats: SimulatedSeat<Turn, Orders>[] } | null = null;
  /** By seat, from the step that brought the state to this many changes. */
  #carried: { changes: number; values: readonly unknown[] } | null = null;

  constructor(
    flat: Flat,
    openSeat: OpenSeat<Turn, Orders, Flat>,
    tools: Tools<string>,
    options: SimulationOptions = {},
  ) {
    this.flat = flat;
    this.#openSeat = openSeat;
    this.#tools = tools;
    this.#options = options;
  }

  get number(): number {
    return this.flat.number;
  }

  get players(): readonly number[] {
    return this.flat.players;
  }

  get isOver(): boolean {
    return this.flat.isOver;
  }

  turnOf(player: number): Turn {
    const { flat, number, players } = this;
    const { changes } = flat;
    const seat = players.indexOf(player);
    if (seat < 0) throw new RangeError(`there is no player ${player}; the players are ${players.join(", ")}`);
    const checkFresh = (): void => {
      if (flat.changes === changes) return;
      throw new Error(
        `player ${player}'s turn ${number} is stale: its simulation has moved on; call turnOf() again`,
      );
    };
    const seats = this.#seats();
    seats[seat] ??= this.#openSeat(
      flat,
      player,
      this.#toolsOf(player),
      checkFresh,
      this.#carriedValues()[seat],
    );
    return seats[seat].turn;
  }

  step(): void {
    const { flat } = this;
    flat.checkNotOver();
    const orders = flat.createOrders();
    const seats = this.#seats();
    for (const seat of seats) seat?.enterOrders(orders);
    flat.step(orders);
    this.#carried = { changes: flat.changes, values: seats.map((seat) => seat.carry?.()) };
  }

  clone(): TurnSimulation<Turn, Orders, Flat> {
    const copy = new TurnSimulation(this.flat.clone() as Flat, this.#openSeat, this.#tools, this.#options);
    copy.#carried = { changes: copy.flat.changes, values: this.#carriedValues() };
    return copy;
  }

  standings(): SimulatedStanding[] {
    return this.flat.standings();
  }

  #carriedValues(): readonly unknown[] {
    return this.#carried?.changes === this.flat.changes ? this.#carried.values : [];
  }

  #seats(): SimulatedSeat<Turn, Orders>[] {
    const { changes } = this.flat;
    if (this.#open?.changes !== changes) this.#open = { changes, seats: [] };
    return this.#open.seats;
  }

  /** Clones draw the same numbers, so two plans meet the same luck. What is imagined is neither drawn nor learned. */
  #toolsOf(player: number): Tools<string> {
    const { backend, parameters, deadline, log, span } = this.#tools;
    const random = new Random(mixSeed(this.#options.seed ?? 0, this.number, player));
    return { backend, parameters, deadline, log, span, random, draw: noDrawing };
  }
}

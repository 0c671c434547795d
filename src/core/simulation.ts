export interface SimulationOptions {
  /** For the `random` of the simulation's turns, which never draw from the bot's own. 0 by default. */
  readonly seed?: number;
}

export interface SimulatedStanding {
  /** The game's own player number. */
  readonly player: number;
  /** 1 is best. Players that draw share a rank. */
  readonly rank: number;
  /** What the game ranks its survivors by. */
  readonly score: number;
}

/** Every player's orders for one turn, laid out as the game's SDK page says. */
export type FlatOrders = Uint8Array | Int32Array | Float64Array;

/** A simulation as typed arrays, for search. Each game adds its own views of the state. */
export interface FlatSimulation<Orders extends FlatOrders = FlatOrders> {
  /** The whole state, in the layout that the game's step in `assembly/` takes. */
  readonly state: Uint8Array;
  /** Orders under which nobody does anything. */
  createOrders(): Orders;
  /** Plays one turn. It leaves `orders` as they are, and allocates nothing. */
  step(orders: Orders): void;
  /** A copy of the state, in `into` if that is given. */
  save(into?: Uint8Array): Uint8Array;
  /** Goes back to what this simulation, or one that shares its origin through `clone`, has saved. */
  restore(saved: Uint8Array): void;
  /**
   * Plays each plan, which is the orders of successive turns, from this state, and leaves the state as it is.
   * A rollout lasts `turns` turns (by default its plan's length) or until the game ends; nobody does anything
   * after the plan's end. The score of `players[seat]` after plan `index` is at `index * players.length + seat`.
   */
  rollouts(plans: readonly (readonly Orders[])[], turns?: number): Float64Array;
}

/** The game as one seat knows it, to be played on by the game's rules. */
export interface Simulation<Turn, Flat extends FlatSimulation = FlatSimulation> {
  /** The turn about to be played. */
  readonly number: number;
  /** The game's own numbers, in seat order, with the players that are out. */
  readonly players: readonly number[];
  readonly isOver: boolean;
  readonly flat: Flat;
  /** The player's view, on which its orders are given. It is the same object until the state changes. */
  turnOf(player: number): Turn;
  /** Plays the orders given on the turns, which are stale from then on. */
  step(): void;
  /** An independent copy of the state. Orders given since the last `step` stay behind. */
  clone(): Simulation<Turn, Flat>;
  /** In seat order: the result if the game ended now. */
  standings(): SimulatedStanding[];
}

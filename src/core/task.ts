import type { MatchOptions } from "./match.js";
import type { FlatOrders } from "./simulation.js";
import type { Backend } from "./tools.js";

/** What a model's or a dataset's numbers mean. */
export interface Signature {
  /** With `perAction`, a row ends in that many columns for each action, and one network scores each action in turn. */
  readonly features: { readonly name: string; readonly width: number; readonly perAction?: number };
  readonly actions: { readonly name: string; readonly count: number };
}

/** What a task is shown in a game without fog. It must not change the state. */
export interface OpenView<Flat> {
  readonly number: number;
  /** The game's own player number. */
  readonly me: number;
  readonly playerCount: number;
  readonly width: number;
  readonly height: number;
  readonly flat: Flat;
  /** For `selectBackend(kernels, view)`. */
  readonly backend: Backend;
}

/** Where a task writes a row for each unit that has a choice to make. */
export interface Rows {
  readonly features: Float32Array;
  /**
   * Starts a row of zeros and returns its place in `features`. `unit` is any whole number that `act` wants back.
   * `mask` has a bit for each allowed action, and allows all by default. Rows past `maxUnits` are dropped.
   */
  add(unit: number, mask?: number): number;
}

/** By row. Every action is one that the row's mask allows. */
export interface Choices {
  readonly units: Int32Array;
  readonly actions: Uint8Array;
}

/** One seat's rows in one turn. */
export interface Observation {
  readonly features: Float32Array;
  /** For each row, a bit for each action that it may take. */
  readonly masks: Uint32Array;
  readonly units: Int32Array;
}

export const NO_LABEL = -1;

/** The rows of a turn that somebody else played. */
export interface Labels extends Observation {
  /**
   * For the task to fill. A row that keeps its -1, or gets a masked action, is left out. The array is read when the
   * game is over, so a task may keep it and correct it with hindsight.
   */
  readonly actions: Int8Array;
}

/** Chooses a row's action without a model. A masked one counts as the lowest allowed. */
export type Rule = (features: Float32Array, mask: number) => number;

/** What became of the units that have just acted, by the rows that they had. */
export interface Credit {
  /** Each unit's own reward, besides the seat's. They start at 0. */
  readonly rewards: Float32Array;
  /** What `observe` will now call each unit, or -1 if it is gone. They start as the units were. */
  readonly next: Int32Array;
}

/** What an author writes: the features, actions and reward of a learner. */
export interface TaskDefinition<View, Orders, Memory> extends Signature {
  /** The most rows that a seat has in a turn. */
  readonly maxUnits: number;
  /** Runs on a seat's first turn of each game. Its result is passed to the other methods. */
  setup?(view: View): Memory;
  observe(view: View, rows: Rows, memory: Memory): void;
  /** Writes the seat's orders, which start empty. */
  act(view: View, choices: Choices, orders: Orders, memory: Memory): void;
  /** The inverse of `act`, and called in its place: which actions come nearest to a player's orders. */
  label?(view: View, labels: Labels, orders: Orders, memory: Memory): void;
  /** By name: baselines for a model to beat. */
  readonly rules?: Readonly<Record<string, Rule>>;
  /** For the turn just played. `outcome` is null until the end, and then from -1 for last to 1 for first. */
  reward(view: View, outcome: number | null, memory: Memory): number;
  /** For `learn ppo`, after each turn and before `reward`. Without it, a seat's units share all credit. */
  credit?(view: View, choices: Choices, credit: Credit, memory: Memory): void;
  /** With `credit`, after `observe`: how much the own return of another row's unit counts for this row's. */
  stake?(row: number, other: number, memory: Memory): number;
}

/** One seat in one turn, as a task has it. */
export interface Controls<View = unknown, Orders extends FlatOrders = FlatOrders> {
  readonly view: View;
  readonly orders: Orders;
  /** Gives the orders that are for the seat's own units. */
  submit(): void;
}

/** A task in a bot, for one game. */
export interface Agent<Turn> {
  /** The arrays are overwritten by the next call. */
  observe(turn: Turn): Observation;
  /** Takes an action for each row, and gives the orders on the turn last observed. `learn collect` hears of them. */
  act(actions: ArrayLike<number>, probabilities?: ArrayLike<number>): void;
}

/** What a game's `defineTask` returns, and a task module's default export. */
export interface Task<
  Turn = unknown,
  View = unknown,
  Orders extends FlatOrders = FlatOrders,
  Memory = unknown,
> extends TaskDefinition<View, Orders, Memory> {
  readonly game: string;
  controlsOf(turn: Turn): Controls<View, Orders>;
  createAgent(): Agent<Turn>;
}

/** A game in an environment, from turn 1 on. It returns promises only if it waits for bots. */
export interface Table {
  readonly isOver: boolean;
  isPlaying(seat: number): boolean;
  /** For a learner's seat, once after each step. */
  controlsOf(seat: number): Controls;
  step(): void | Promise<void>;
  /** By seat; 1 is best. Before the end, only those of the seats that are out mean anything. */
  ranks(): number[];
  /** About its bots. */
  warnings?(): string[];
}

/** Everything that `createEnv` and `learn` know of a game beyond its `Match`. */
export interface Environment {
  readonly defaultTask: Task;
  /** Writes orders, given in the form of `Game.ordersIn`, as a task's `act` would. */
  readOrders(view: unknown, given: readonly string[], orders: FlatOrders): void;
  /** A game between learners alone, with no messages made. Without it, they play through the referee. */
  createTable?(options: MatchOptions, backend: Backend): Table;
}

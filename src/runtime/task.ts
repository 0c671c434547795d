// The one way in which a task is run, in an environment and in a bot alike.
import { InputError } from "../core/errors.js";
import type { FlatOrders } from "../core/simulation.js";
import type { Agent, Controls, Credit, Observation, Rows, Task, TaskDefinition } from "../core/task.js";
import type { Choice, Tools } from "../core/tools.js";
import { allActions, isAllowed, isCount, parseSignature } from "../network/signature.js";

const MAX_UNITS = 65_536;
const MAX_FEATURES: number = 2 ** 28;

type AnyDefinition = TaskDefinition<unknown, FlatOrders, unknown>;

/** `ArrayBuffer`, or `SharedArrayBuffer` for what another thread reads. */
export type Allocator = new (bytes: number) => ArrayBufferLike;

/** The rows of one or more seats, each straight after the last. */
export class RowBuffer implements Rows {
  readonly features: Float32Array;
  readonly masks: Uint32Array;
  readonly units: Int32Array;
  count: number = 0;
  private readonly width: number;
  private readonly maxUnits: number;
  private readonly everyAction: number;
  private seatEnd: number = 0;

  constructor(
    { features: { width }, actions, maxUnits }: AnyDefinition,
    seats: number,
    memory: Allocator = ArrayBuffer,
  ) {
    const capacity = seats * maxUnits;
    if (capacity * width > MAX_FEATURES) {
      throw new InputError(`${seats} seats of ${maxUnits} rows of ${width} features take more than 1 GiB`);
    }
    // The extra row takes whatever is written for units past the limit.
    this.features = new Float32Array(new memory(4 * (capacity + 1) * width));
    this.masks = new Uint32Array(new memory(4 * capacity));
    this.units = new Int32Array(new memory(4 * capacity));
    this.width = width;
    this.maxUnits = maxUnits;
    this.everyAction = allActions(actions.count) | 0;
  }

  clear(): void {
    this.features.fill(0, 0, this.count * this.width);
    this.count = 0;
  }

  beginSeat(): void {
    this.seatEnd = this.count + this.maxUnits;
  }

  add(unit: number, mask: number = this.everyAction): number {
    const allowed = mask & this.everyAction;
    if (allowed === 0) throw new RangeError(`the mask of unit ${unit} allows no action`);
    if (this.count === this.seatEnd) return this.units.length * this.width;
    this.units[this.count] = unit;
    this.masks[this.count] = allowed;
    return this.count++ * this.width;
  }

  observation(): Observation {
    const { features, masks, units, count, width } = this;
    return {
      features: features.subarray(0, count * width),
      masks: masks.subarray(0, count),
      units: units.subarray(0, count),
    };
  }
}

/** A copy of `actions`, which must hold one of `actionCount` actions for each row. */
export function checkedActions(actions: ArrayLike<number>, rows: number, actionCount: number): Uint8Array {
  if (actions?.length !== rows) {
    throw new InputError(`expected an action for each of the ${rows} rows, but got ${actions?.length}`);
  }
  const copy = new Uint8Array(actions);
  for (let row = 0; row < rows; row++) {
    if (copy[row] === actions[row] && copy[row] < actionCount) continue;
    throw new InputError(`the action of row ${row} is ${actions[row]}, not one of 0 to ${actionCount - 1}`);
  }
  return copy;
}

/** A task at one seat for one game. */
export class Pilot {
  private readonly task: AnyDefinition;
  private readonly rows: RowBuffer;
  private readonly memory: unknown;
  private firstRow: number = 0;
  private endRow: number = 0;
  controls: Controls;

  constructor(task: AnyDefinition, rows: RowBuffer, controls: Controls) {
    this.task = task;
    this.rows = rows;
    this.controls = controls;
    this.memory = task.setup?.(controls.view);
  }

  /** Returns how many rows it added. */
  observe(): number {
    const { rows } = this;
    this.firstRow = rows.count;
    rows.beginSeat();
    this.task.observe(this.controls.view, rows, this.memory);
    this.endRow = rows.count;
    return this.endRow - this.firstRow;
  }

  /** For a pilot with the buffer to itself. A network would turn a feature that is not finite into some action, unnoticed. */
  observeAlone(): Observation {
    this.rows.clear();
    this.observe();
    const observation = this.rows.observation();
    const { features } = observation;
    for (let at = 0; at < features.length; at++) {
      if (Number.isFinite(features[at])) continue;
      const column = at % this.task.features.width;
      throw new InputError(`the task's observe() wrote ${features[at]} in column ${column}`);
    }
    return observation;
  }

  /** `actions` is for the whole buffer. A masked one is changed to its row's lowest allowed action. */
  act(actions: Uint8Array): void {
    this.plan(actions);
    this.controls.submit();
  }

  /** Writes the orders, but does not give them. */
  plan(actions: Uint8Array): void {
    const { controls, firstRow, endRow } = this;
    const { masks, units } = this.rows;
    for (let row = firstRow; row < endRow; row++) {
      if (!isAllowed(masks[row], actions[row])) actions[row] = 31 - Math.clz32(masks[row] & -masks[row]);
    }
    const choices = { units: units.subarray(firstRow, endRow), actions: actions.subarray(firstRow, endRow) };
    this.task.act(controls.view, choices, controls.orders, this.memory);
  }

  /** For a pilot with the buffer to itself, from the orders in its controls. */
  label(actions: Int8Array): void {
    const { view, orders } = this.controls;
    this.task.label?.(view, { ...this.rows.observation(), actions }, orders, this.memory);
  }

  /** For the rows that have just acted, which the buffer must still hold. Null if the task gives none. */
  credit(actions: Uint8Array): Credit | null {
    const { task, firstRow, endRow } = this;
    if (task.credit === undefined) return null;
    const units = this.rows.units.subarray(firstRow, endRow);
    const credit = { rewards: new Float32Array(units.length), next: units.slice() };
    task.credit(
      this.controls.view,
      { units, actions: actions.subarray(firstRow, endRow) },
      credit,
      this.memory,
    );
    if (credit.rewards.every(Number.isFinite)) return credit;
    throw new InputError("the task's credit() gave a reward that is not a finite number");
  }

  /** For each of these rows, its stake in every row of the seat, with 0 for itself. Null if the task gives none. */
  stakes(rows: Int32Array): Float32Array | null {
    const { task } = this;
    if (task.stake === undefined) return null;
    const count = this.endRow - this.firstRow;
    const stakes = new Float32Array(rows.length * count);
    for (const [index, row] of rows.entries()) {
      for (let other = 0; other < count; other++)
        if (other !== row) stakes[index * count + other] = task.stake(row, other, this.memory);
    }
    if (stakes.every(Number.isFinite)) return stakes;
    throw new InputError("the task's stake() returned something that is not a finite number");
  }

  reward(outcome: number | null): number {
    const reward = this.task.reward(this.controls.view, outcome, this.memory);
    if (Number.isFinite(reward)) return reward;
    throw new InputError(`the task's reward() returned ${reward}, not a finite number`);
  }
}

/** A game's `defineTask`. */
export function makeTask<Turn extends Tools<string>, View, Orders extends FlatOrders, Memory>(
  game: string,
  controlsOf: (turn: Turn) => Controls<View, Orders>,
  definition: TaskDefinition<View, Orders, Memory>,
): Task<Turn, View, Orders, Memory> {
  parseSignature(definition);
  if (!isCount(definition.maxUnits, MAX_UNITS)) {
    throw new InputError(`maxUnits: expected a whole number from 1 to ${MAX_UNITS}`);
  }
  for (const method of ["observe", "act", "reward"] as const) {
    if (typeof definition[method] !== "function") throw new InputError(`a task needs the method ${method}()`);
  }
  for (const method of ["label", "credit", "stake"] as const) {
    if (!["function", "undefined"].includes(typeof definition[method]))
      throw new InputError(`${method}: expected a method`);
  }
  if (definition.stake && !definition.credit) throw new InputError("a task with stake() needs credit() too");
  for (const [name, rule] of Object.entries(definition.rules ?? {})) {
    if (typeof rule !== "function") throw new InputError(`rules: "${name}" is not a function`);
  }
  const task: Task<Turn, View, Orders, Memory> = {
    ...definition,
    game,
    controlsOf,
    createAgent: (): Agent<Turn> => createAgent(task),
  };
  return task;
}

function createAgent<Turn extends Tools<string>>(task: Task<Turn>): Agent<Turn> {
  const rows = new RowBuffer(task, 1);
  let pilot: Pilot | null = null;
  let onChoices: Turn["onChoices"];
  return {
    observe(turn: Turn): Observation {
      const controls = task.controlsOf(turn);
      pilot ??= new Pilot(task, rows, controls);
      pilot.controls = controls;
      onChoices = turn.onChoices;
      return pilot.observeAlone();
    },
    act(actions: ArrayLike<number>, probabilities?: ArrayLike<number>): void {
      if (pilot === null) throw new Error("call observe(turn) before act()");
      const taken = checkedActions(actions, rows.count, task.actions.count);
      pilot.act(taken);
      const choiceOf = (action: number, row: number): Choice => ({
        unit: rows.units[row],
        action,
        probability: probabilities?.[row] ?? 1,
      });
      onChoices?.(task.actions.name, Array.from(taken, choiceOf));
    },
  };
}

/** What the default tasks remember for their reward. */
export interface Progress {
  lead: number;
}

/** The change in a seat's lead, from -1 to 1, which at the end is the outcome. A game's rewards add up to that. */
export function gainInLead(progress: Progress, lead: number): number {
  const gain = lead - progress.lead;
  progress.lead = lead;
  return gain;
}

/** From -1 to 1: one of the amounts against the greatest of the others. */
export function leadOf(amounts: readonly number[], own: number): number {
  let rival = 0;
  for (let other = 0; other < amounts.length; other++) {
    if (other !== own) rival = Math.max(rival, amounts[other]);
  }
  return (amounts[own] - rival) / (amounts[own] + rival || 1);
}

/** The share of its rivals that the seat beat, less the share that beat it. */
export function outcomeOf(ranks: readonly number[], seat: number): number {
  return ranks.reduce((sum, rank) => sum + Math.sign(rank - ranks[seat]), 0) / (ranks.length - 1 || 1);
}

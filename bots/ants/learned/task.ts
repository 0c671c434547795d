import type { Step } from "halyard/ants";
import {
  type AntsTask,
  type Choices,
  type Credit,
  defineTask,
  type Labels,
  type Rows,
  type View,
} from "halyard/ants/env";
import { type Before, creditAnts } from "./credit.js";
import { describe, WIDTH } from "./features.js";
import { survey } from "./survey.js";

/** A colony of this size has half of the lead that growth can give. */
const HALF_COLONY = 50;

interface Memory {
  /** By row: the step for each action. */
  readonly frames: (readonly Step[])[];
  before: Before | null;
  lead: number;
}

const task: AntsTask<Memory> = defineTask<Memory>({
  features: { name: "ants-errands", width: WIDTH },
  actions: { name: "ants-facing", count: 5 },
  maxUnits: 2048,
  setup: (): Memory => ({ frames: [], before: null, lead: 0 }),
  observe(view: View, rows: Rows, memory: Memory): void {
    const { myAnts, food, enemyHills } = view;
    const ground = survey(view);
    memory.before = {
      ground,
      ants: myAnts,
      food: view.squaresOf(food),
      enemyHills: view.squaresOf(enemyHills),
    };
    describe(view, rows, ground, memory.frames);
  },
  act(_view: View, { units, actions }: Choices, orders: Uint8Array, { frames }: Memory): void {
    for (let row = 0; row < units.length; row++) orders[units[row]] = frames[row][actions[row]];
  },
  label(_view: View, { units, actions }: Labels, orders: Uint8Array, { frames }: Memory): void {
    for (let row = 0; row < units.length; row++)
      actions[row] = frames[row].indexOf(orders[units[row]] as Step);
  },
  // What the frame is worth without a network.
  rules: { alwaysAhead: (): number => 1 },
  credit(view: View, _choices: Choices, credit: Credit, { before }: Memory): void {
    if (before !== null) creditAnts(view, before, credit);
  },
  reward({ myAnts }: View, outcome: number | null, memory: Memory): number {
    const before = memory.lead;
    memory.lead = outcome ?? myAnts.length / (myAnts.length + HALF_COLONY);
    return memory.lead - before;
  },
});

export default task;

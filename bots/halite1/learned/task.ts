import {
  type Choices,
  defineTask,
  type Halite1Task,
  type Labels,
  type Rows,
  type Step,
  type View,
} from "halyard/halite1/env";
import { advanceWhenReady, describe, WIDTH } from "./features.js";
import { leadIn, Survey, totalsOf } from "./survey.js";

interface Memory {
  readonly survey: Survey;
  /** By square: the step for each action. */
  readonly frames: (readonly Step[])[];
  lead: number;
}

const task: Halite1Task<Memory> = defineTask<Memory>({
  features: { name: "halite1-prospects", width: WIDTH },
  actions: { name: "halite1-facing", count: 5 },
  maxUnits: 50 * 50,
  setup: (view: View): Memory => ({ survey: new Survey(view), frames: new Array(view.grid.area), lead: 0 }),
  observe(view: View, rows: Rows, { survey, frames }: Memory): void {
    survey.update(view);
    describe(view, rows, survey, frames);
  },
  act(_view: View, { units, actions }: Choices, orders: Uint8Array, { frames }: Memory): void {
    for (let row = 0; row < units.length; row++) orders[units[row]] = frames[units[row]][actions[row]];
  },
  label(_view: View, { units, actions }: Labels, orders: Uint8Array, { frames }: Memory): void {
    for (let row = 0; row < units.length; row++)
      actions[row] = frames[units[row]].indexOf(orders[units[row]] as Step);
  },
  rules: { advanceWhenReady },
  reward(view: View, outcome: number | null, memory: Memory): number {
    const before = memory.lead;
    memory.lead = outcome ?? leadIn(totalsOf(view).production, view.me);
    return memory.lead - before;
  },
});

export default task;

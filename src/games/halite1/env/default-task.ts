import type { Choices, Labels, Rows } from "../../../core/task.js";
import { gainInLead, leadOf, type Progress } from "../../../runtime/task.js";
import { destinationTable, MAX_STRENGTH, NEUTRAL, STEPS, turnLimit } from "../board.js";
import { defineTask, type Halite1Task, type View } from "./controls.js";

/** About the most that a generated map has. */
const HIGH_PRODUCTION = 15;
const FAR = 255;

interface Memory extends Progress {
  readonly destinations: Int32Array;
  /** For each square, the steps to the nearest one that is not ours. */
  readonly depths: Uint8Array;
  readonly queue: Int32Array;
}

/** Returns how many squares are ours. */
function measureDepths({ flat: { owners }, me }: View, { destinations, depths, queue }: Memory): number {
  let territory = 0;
  let end = 0;
  for (let square = 0; square < owners.length; square++) {
    depths[square] = 0;
    if (owners[square] !== me) continue;
    territory++;
    let isInside = true;
    for (let step = 1; step < STEPS; step++) isInside &&= owners[destinations[square * STEPS + step]] === me;
    depths[square] = isInside ? FAR : 1;
    if (!isInside) queue[end++] = square;
  }
  for (let next = 0; next < end; next++) {
    const square = queue[next];
    for (let step = 1; step < STEPS; step++) {
      const neighbour = destinations[square * STEPS + step];
      if (depths[neighbour] <= depths[square] + 1) continue;
      depths[neighbour] = depths[square] + 1;
      queue[end++] = neighbour;
    }
  }
  return territory;
}

function observe(view: View, rows: Rows, memory: Memory): void {
  const { owners, strengths, productions } = view.flat;
  const { destinations, depths } = memory;
  const { features } = rows;
  const share = measureDepths(view, memory) / owners.length;
  const time = view.number / turnLimit(view);
  for (let square = 0; square < owners.length; square++) {
    if (owners[square] !== view.me || strengths[square] === 0) continue;
    let column = rows.add(square);
    features[column++] = strengths[square] / MAX_STRENGTH;
    features[column++] = productions[square] / HIGH_PRODUCTION;
    features[column++] = 1 / depths[square];
    features[column++] = share;
    features[column++] = time;
    for (let step = 1; step < STEPS; step++) {
      const neighbour = destinations[square * STEPS + step];
      const owner = owners[neighbour];
      features[column++] = owner === view.me ? 1 : owner === NEUTRAL ? 0 : -1;
      features[column++] = strengths[neighbour] / MAX_STRENGTH;
      features[column++] = productions[neighbour] / HIGH_PRODUCTION;
      features[column++] = depths[square] - depths[neighbour];
    }
  }
}

function leadInProduction({ flat: { owners, productions }, me, playerCount }: View): number {
  const totals = new Array<number>(playerCount).fill(0);
  for (let square = 0; square < owners.length; square++) {
    if (owners[square] !== NEUTRAL) totals[owners[square] - 1] += productions[square];
  }
  return leadOf(totals, me - 1);
}

export const defaultTask: Halite1Task<Memory> = defineTask<Memory>({
  features: { name: "halite1-neighbours", width: 21 },
  actions: { name: "halite1-directions", count: STEPS },
  maxUnits: 50 * 50,
  setup: (view: View): Memory => ({
    lead: 0,
    destinations: destinationTable(view),
    depths: new Uint8Array(view.width * view.height),
    queue: new Int32Array(view.width * view.height),
  }),
  observe,
  act(_view: View, { units, actions }: Choices, orders: Uint8Array): void {
    for (let row = 0; row < units.length; row++) orders[units[row]] = actions[row];
  },
  label(_view: View, { units, actions }: Labels, orders: Uint8Array): void {
    for (let row = 0; row < units.length; row++) actions[row] = orders[units[row]];
  },
  reward: (view, outcome, memory) => gainInLead(memory, outcome ?? leadInProduction(view)),
});

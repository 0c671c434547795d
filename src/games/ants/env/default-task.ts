import type { Choices, Labels, Rows } from "../../../core/task.js";
import { MOVES, STILL } from "../../../grid/torus.js";
import { gainInLead, type Progress } from "../../../runtime/task.js";
import { type AntsTask, defineTask, type View } from "./controls.js";

/** How far an ant is told of food, of an enemy ant and of an enemy hill, in steps. */
const FOOD_RANGE = 16;
const ENEMY_RANGE = 8;
const HILL_RANGE = 64;
/** Just beyond an ant's sight. */
const PROBE = 10;
/** A square unseen for this long is as good as never seen. */
const STALE_TURNS = 50;
/** A colony of this size has half of the lead that growth can give. */
const HALF_COLONY = 50;
const ACROSS: readonly number[] = [0, 0, 1, 0, -1];
const DOWN: readonly number[] = [0, -1, 0, 1, 0];

function observe(view: View, rows: Rows): void {
  const { grid, water, lastSeen, number } = view;
  const { features } = rows;
  const fields = [
    view.distanceField(view.knownFood, { limit: FOOD_RANGE }),
    view.distanceField(view.enemyAnts, { limit: ENEMY_RANGE }),
    view.distanceField(view.enemyHills, { limit: HILL_RANGE }),
  ];
  for (const { square, x, y } of view.myAnts) {
    let mask = 1 << STILL;
    for (const step of MOVES) {
      const next = grid.neighbour(square, step);
      if (water[next] === 0 && !view.hasFood(next)) mask |= 1 << step;
    }
    let column = rows.add(square, mask);
    features[column++] = number / view.turnLimit;
    features[column++] = colonyShare(view);
    features[column++] = Number(view.hillAt(square) !== null);
    for (const field of fields) features[column++] = 1 / (1 + field.distance(square));
    for (const step of MOVES) {
      const next = grid.neighbour(square, step);
      const seen = lastSeen[grid.square(x + PROBE * ACROSS[step], y + PROBE * DOWN[step])];
      for (const field of fields) features[column++] = Number(field.distance(next) < field.distance(square));
      features[column++] = Number(view.myAntAt(next) !== null);
      features[column++] = seen === 0 ? 1 : Math.min(1, (number - seen) / STALE_TURNS);
    }
  }
}

function colonyShare({ myAnts }: View): number {
  return myAnts.length / (myAnts.length + HALF_COLONY);
}

export const defaultTask: AntsTask<Progress> = defineTask<Progress>({
  features: { name: "ants-trails", width: 26 },
  actions: { name: "ants-steps", count: 5 },
  maxUnits: 1024,
  setup: (): Progress => ({ lead: 0 }),
  observe,
  act(_view: View, { units, actions }: Choices, orders: Uint8Array): void {
    for (let row = 0; row < units.length; row++) orders[units[row]] = actions[row];
  },
  label(_view: View, { units, actions }: Labels, orders: Uint8Array): void {
    for (let row = 0; row < units.length; row++) actions[row] = orders[units[row]];
  },
  // The fog hides the rivals' sizes.
  reward: (view, outcome, memory) => gainInLead(memory, outcome ?? colonyShare(view)),
});

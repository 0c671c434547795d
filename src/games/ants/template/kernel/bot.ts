// An Ants bot with a kernel of its own, in crowding.ts. It leaves alone the food that enemies crowd round.
// docs/own-kernel.md, in the halyard package, explains the kernel.
import { DIRECTIONS, defineBot, type Place, type Turn } from "halyard/ants";
import { createKernels, type Kernels } from "./crowding.js";

/** About one enemy ant three steps away. */
const TOO_CROWDED = 0.1;

export default defineBot({
  name: "MyBot",

  // Runs once. What it returns is passed to every `play`.
  setup: (turn: Turn): Kernels => createKernels(turn, { width: turn.grid.width, height: turn.grid.height }),

  play(turn: Turn, kernels: Kernels): void {
    const crowds = kernels.crowding(turn.food, turn.enemyAnts);
    const safeFood = turn.food.filter((_food: Place, index: number): boolean => crowds[index] < TOO_CROWDED);
    const errands = turn.nearestPairs(turn.myAnts, safeFood);
    turn.navigate(errands);
    for (const { ant, target } of errands) turn.draw.line(ant, target, { layer: "targets" });

    for (const ant of turn.idleAnts()) turn.move(ant, turn.random.pick(DIRECTIONS));
  },
});

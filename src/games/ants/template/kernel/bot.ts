// An Ants bot with a kernel of its own, in assembly/crowding.ts. It leaves alone the food that enemies crowd round.
// docs/own-kernel.md, in the halyard package, explains the kernel.
import { type Point, selectBackend } from "halyard";
import { DIRECTIONS, defineBot, type Place, type Turn } from "halyard/ants";
import { kernels } from "./assembly/crowding.ts?wasm";

const flat = (points: readonly Point[]): number[] => points.flatMap(({ x, y }: Point): number[] => [x, y]);

/** About one enemy ant three steps away. */
const TOO_CROWDED = 0.1;

export default defineBot({
  name: "MyBot",

  play(turn: Turn): void {
    const { crowding } = selectBackend(kernels, turn);
    const crowds = crowding(flat(turn.food), flat(turn.enemyAnts), turn.grid.width, turn.grid.height);
    const safeFood = turn.food.filter((_food: Place, index: number): boolean => crowds[index] < TOO_CROWDED);
    const errands = turn.nearestPairs(turn.myAnts, safeFood);
    turn.navigate(errands);
    for (const { ant, target } of errands) turn.draw.line(ant, target, { layer: "targets" });

    for (const ant of turn.idleAnts()) turn.move(ant, turn.random.pick(DIRECTIONS));
  },
});

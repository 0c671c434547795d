// A Halite I bot with a kernel of its own, in crowding.ts. It grows away from the enemy where it can.
// docs/own-kernel.md, in the halyard package, explains the kernel.
import { defineBot, NEUTRAL, type Square, type Turn } from "halyard/halite1";
import { createKernels, type Kernels } from "./crowding.js";

/** The squares beside our territory, the furthest from enemy crowds first. */
function quietestFirst(turn: Turn, kernels: Kernels): Square[] {
  const enemies = turn.squares.filter(
    (square: Square): boolean => !square.isMine && square.owner !== NEUTRAL,
  );
  const frontier = turn.frontier();
  const crowds = kernels.crowding(frontier, enemies);
  return [...frontier.keys()]
    .sort((one: number, other: number): number => crowds[one] - crowds[other])
    .map((index: number): Square => frontier[index]);
}

export default defineBot({
  name: "MyBot",

  // Runs once. What it returns is passed to every `play`.
  setup: (turn: Turn): Kernels => createKernels(turn, { width: turn.width, height: turn.height }),

  play(turn: Turn, kernels: Kernels): void {
    for (const prey of quietestFirst(turn, kernels)) {
      const canTake = (square: Square): boolean =>
        square.isMine && square.strength > prey.strength && turn.orderOf(square) === "still";
      const attacker = turn.neighbours(prey).find(canTake);
      if (attacker === undefined) continue;
      turn.move(attacker, turn.directionTo(attacker, prey));
      turn.draw.circle(prey, 0.4, { layer: "targets" });
    }
  },
});

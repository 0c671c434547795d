// A Halite I bot with a kernel of its own, in assembly/crowding.ts. It grows away from the enemy where it can.
// docs/own-kernel.md, in the halyard package, explains the kernel.
import { type Point, selectBackend } from "halyard";
import { defineBot, NEUTRAL, type Square, type Turn } from "halyard/halite1";
import { kernels } from "./assembly/crowding.ts?wasm";

const flat = (points: readonly Point[]): number[] => points.flatMap(({ x, y }: Point): number[] => [x, y]);

/** The squares beside our territory, the furthest from enemy crowds first. */
function quietestFirst(turn: Turn): Square[] {
  const enemies = turn.squares.filter(
    (square: Square): boolean => !square.isMine && square.owner !== NEUTRAL,
  );
  const frontier = turn.frontier();
  const { crowding } = selectBackend(kernels, turn);
  const crowds = crowding(flat(frontier), flat(enemies), turn.width, turn.height);
  return [...frontier.keys()]
    .sort((one: number, other: number): number => crowds[one] - crowds[other])
    .map((index: number): Square => frontier[index]);
}

export default defineBot({
  name: "MyBot",

  play(turn: Turn): void {
    for (const prey of quietestFirst(turn)) {
      const canTake = (square: Square): boolean =>
        square.isMine && square.strength > prey.strength && turn.orderOf(square) === "still";
      const attacker = turn.neighbours(prey).find(canTake);
      if (attacker === undefined) continue;
      turn.move(attacker, turn.directionTo(attacker, prey));
      turn.draw.circle(prey, 0.4, { layer: "targets" });
    }
  },
});

// A Halite I bot. Squares that stay still gain strength, and the largest territory wins.
// docs/tutorial-halite1.md, in the halyard package, takes it further.
import { defineBot, type Square, type Turn } from "halyard/halite1";

export default defineBot({
  name: "MyBot",

  // Called once a turn. `console.log` is safe here: it goes to a log file, not to the engine.
  play(turn: Turn): void {
    for (const square of turn.mySquares) {
      const isWeaker = (other: Square): boolean => !other.isMine && other.strength < square.strength;
      const prey = turn.neighbours(square).find(isWeaker);

      // A square with no order stays still.
      if (prey === undefined) continue;
      turn.move(square, turn.directionTo(square, prey));

      // Shown in the viewer after `play --annotate`.
      turn.draw.circle(prey, 0.4, { layer: "targets" });
    }
  },
});

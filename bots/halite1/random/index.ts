import { DIRECTIONS, defineBot, type Turn } from "halyard/halite1";

/** Moves every square at random. */
export default defineBot({
  name: "random",
  rehearse: true,
  play(turn: Turn): void {
    for (const square of turn.mySquares) turn.move(square, turn.random.pick(DIRECTIONS));
  },
});

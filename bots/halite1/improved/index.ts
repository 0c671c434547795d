import { CARDINALS, type Direction, defineBot, type Square, type Turn } from "halyard/halite1";

const TURNS_TO_GROW = 5;

function chooseDirection(turn: Turn, square: Square): Direction {
  for (const direction of CARDINALS) {
    const target = turn.neighbour(square, direction);
    if (!target.isMine && target.strength < square.strength) return direction;
  }
  if (square.strength < TURNS_TO_GROW * square.production) return "still";
  return turn.random.chance(0.5) ? "north" : "west";
}

/** Takes what it can, grows while it is weak, and otherwise drifts north-west. */
export default defineBot({
  name: "improved",
  rehearse: true,
  play(turn: Turn): void {
    for (const square of turn.mySquares) turn.move(square, chooseDirection(turn, square));
  },
});

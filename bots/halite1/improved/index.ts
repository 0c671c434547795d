import { CARDINALS, type Direction, defineBot, type Square, type Turn } from "halyard/halite1";

type ImprovedTurn = Turn<"turnsToGrow">;

function chooseDirection(turn: ImprovedTurn, square: Square): Direction {
  for (const direction of CARDINALS) {
    const target = turn.neighbour(square, direction);
    if (!target.isMine && target.strength < square.strength) return direction;
  }
  if (square.strength < turn.parameters.turnsToGrow * square.production) return "still";
  return turn.random.chance(0.5) ? "north" : "west";
}

/** Takes what it can, grows while it is weak, and otherwise drifts north-west. */
export default defineBot({
  name: "improved",
  parameters: {
    /** A piece waits until it holds this many turns of its production. */
    turnsToGrow: { value: 5, min: 0, max: 12 },
  },
  rehearse: true,
  play(turn: ImprovedTurn): void {
    for (const square of turn.mySquares) turn.move(square, chooseDirection(turn, square));
  },
});

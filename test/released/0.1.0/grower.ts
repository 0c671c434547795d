import { defineBot } from "halyard/halite1";

export default defineBot({
  name: "grower",
  parameters: { patience: { value: 5, min: 0, max: 40 } },
  play(turn) {
    for (const square of turn.mySquares) {
      if (square.strength >= turn.parameters.patience * square.production)
        turn.move(square, turn.random.chance(0.5) ? "north" : "west");
    }
  },
});

import game from "./game.js";

export default game.defineBot({
  name: "MyBot",

  // `halyard tune` searches for better values.
  parameters: { eagerness: { value: 0.4, min: 0, max: 1 } },

  // Called once a turn. `console.log` is safe here: it goes to a log file, not to the referee.
  play(turn): void {
    const { coins, prize } = turn.view;
    turn.orders.push(Math.min(coins, Math.round(prize * turn.parameters.eagerness)));
  },
});

// A bot in this folder goes by its name on the command line.
import game from "../game.js";

export default game.defineBot({
  name: "gambler",
  play(turn): void {
    turn.orders.push(turn.random.integer(turn.view.coins / 2));
  },
});

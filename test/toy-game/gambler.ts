import { defineBot } from "./sdk.js";

export default defineBot({
  name: "gambler",
  play(turn) {
    turn.bid = turn.random.integer(turn.coins / 2);
  },
});

import { defineBot } from "halyard/ants";
import { gather, leaveHills, raid, wander } from "./errands.js";
import { explore, scout } from "./explore.js";
import { type ForagerTurn, parameters } from "./parameters.js";

/** Each task takes the ants it needs from those that the tasks before it left idle. */
export default defineBot({
  name: "forager",
  parameters,
  rehearse: true,
  play(turn: ForagerTurn): void {
    for (const task of [gather, scout, raid, explore, leaveHills, wander]) {
      turn.span(task.name, (): void => task(turn));
    }
  },
});

// An Ants bot. Food makes more ants, and razing enemy hills wins the game.
// docs/tutorial-ants.md, in the halyard package, takes it further.
import { DIRECTIONS, defineBot, type Turn } from "halyard/ants";

export default defineBot({
  name: "MyBot",

  // Called once a turn. `console.log` is safe here: it goes to a log file, not to the engine.
  play(turn: Turn): void {
    // One ant for each food, the nearest pairs first. `navigate` walks them there, around water.
    const errands = turn.nearestPairs(turn.myAnts, turn.food);
    turn.navigate(errands);

    // Shown in the viewer after `play --annotate`.
    for (const { ant, target } of errands) turn.draw.line(ant, target, { layer: "targets" });

    // The rest wander. `move` refuses a step into water or onto another of our ants.
    for (const ant of turn.idleAnts()) turn.move(ant, turn.random.pick(DIRECTIONS));
  },
});

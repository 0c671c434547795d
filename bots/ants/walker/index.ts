import { DIRECTIONS, defineBot, type Turn } from "halyard/ants";

/** Each ant takes the first free direction of north, east, south and west. */
export default defineBot({
  name: "walker",
  play(turn: Turn): void {
    for (const ant of turn.myAnts) {
      for (const direction of DIRECTIONS) if (turn.move(ant, direction)) break;
    }
  },
});

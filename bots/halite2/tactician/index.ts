import { defineBot, type Ship } from "halyard/halite2";
import { attack, findTargets } from "./attack.js";
import { avoidCollisions } from "./collisions.js";
import { desert, isLost } from "./desertion.js";
import { fleeIfOutnumbered } from "./fight-or-flight.js";
import { Opening } from "./opening.js";
import { parameters, type TacticianTurn } from "./parameters.js";
import { settleAndGuard } from "./settle.js";
import { sketchOrders } from "./sketch.js";

interface Memory {
  isDeserting: boolean;
  readonly opening: Opening;
}

export default defineBot({
  name: "tactician",
  parameters,
  rehearse: true,
  setup: (): Memory => ({ isDeserting: false, opening: new Opening() }),
  play(turn: TacticianTurn, memory: Memory): void {
    if (memory.opening.fight(turn)) return;
    memory.isDeserting ||= isLost(turn);
    // Each strategy orders the ships that it wants, and passes the rest on.
    const free = turn.myShips.filter((ship: Ship): boolean => ship.canMove);
    const standing = fleeIfOutnumbered(turn, free);
    if (memory.isDeserting) desert(turn, standing);
    else attack(turn, settleAndGuard(turn, findTargets(turn, standing)));
    sketchOrders(turn);
    avoidCollisions(turn);
  },
});

import { defineBot, type Ship } from "halyard/halite2";
import { attack } from "./attack.js";
import { avoidCollisions } from "./collisions.js";
import { desert, isLost } from "./desertion.js";
import { fleeIfOutnumbered } from "./fight-or-flight.js";
import { parameters, type TacticianTurn } from "./parameters.js";
import { settleAndGuard } from "./settle.js";
import { sketchOrders } from "./sketch.js";

interface Memory {
  isDeserting: boolean;
}

export default defineBot({
  name: "tactician",
  parameters,
  rehearse: true,
  setup: (): Memory => ({ isDeserting: false }),
  play(turn: TacticianTurn, memory: Memory): void {
    memory.isDeserting ||= isLost(turn);
    // Each strategy orders the ships that it wants, and passes the rest on.
    const free = turn.myShips.filter((ship: Ship): boolean => ship.canMove);
    const standing = fleeIfOutnumbered(turn, free);
    if (memory.isDeserting) desert(turn, standing);
    else attack(turn, settleAndGuard(turn, standing));
    sketchOrders(turn);
    avoidCollisions(turn);
  },
});

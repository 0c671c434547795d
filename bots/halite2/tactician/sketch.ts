import { pointAt } from "halyard/halite2";
import type { TacticianTurn } from "./parameters.js";

/** Shows in the viewer where each ship is going, and which ones are fleeing. */
export function sketchOrders(turn: TacticianTurn): void {
  if (!turn.draw.enabled) return;
  for (const ship of turn.myShips) {
    const order = turn.orderOf(ship);
    if (order?.kind === "moveTo") turn.draw.line(ship, order.goal, { layer: "goals" });
    if (order?.kind !== "thrust") continue;
    turn.draw.line(ship, pointAt(ship, order.move.angle, order.move.thrust), { layer: "flight" });
    turn.draw.note(ship, "outnumbered: fleeing", { layer: "flight" });
  }
}

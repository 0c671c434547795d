import type { Ship } from "halyard/halite2";
import type { Job } from "./jobs/assignment.js";
import type { ChampionTurn } from "./parameters.js";

/** Shows in the viewer what each ship is for, with a layer for each kind of job. */
export function sketchJobs(turn: ChampionTurn, jobs: ReadonlyMap<Ship, Job>): void {
  if (!turn.draw.enabled) return;
  for (const [ship, { kind }] of jobs) {
    const order = turn.orderOf(ship);
    turn.draw.note(ship, kind, { layer: kind });
    if (order?.kind === "moveTo") turn.draw.line(ship, order.goal, { layer: kind });
  }
}

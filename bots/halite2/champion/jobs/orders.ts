import { approachPoint, type Ship } from "halyard/halite2";
import type { ChampionTurn } from "../parameters.js";
import type { Spawn } from "../spawns.js";
import { assign, type Job } from "./assignment.js";
import { defenceOffers } from "./defence.js";
import { desertionOffers, hide } from "./desertion.js";
import { raidOffers } from "./raids.js";
import { settle, settlingOffers } from "./settling.js";

/** Gives every ship that can move a job and its order. `reserve` of them do not dock. */
export function assignJobs(
  turn: ChampionTurn,
  spawns: readonly Spawn[],
  plan: ReadonlyMap<number, number>,
  reserve: number,
): Map<Ship, Job> {
  const ships = turn.myShips.filter(({ canMove }: Ship): boolean => canMove);
  const jobs = assign([
    ...settlingOffers(turn, plan),
    ...defenceOffers(turn),
    ...raidOffers(turn, ships),
    ...desertionOffers(turn, ships),
  ]);
  let spare = ships.length - reserve;
  for (const [ship, job] of jobs) {
    if (job.kind === "settle") spare -= Number(settle(turn, ship, job.planet, spawns, spare > 0));
    else if (job.kind === "guard") turn.moveTo(ship, job.post);
    else if (job.kind === "hide") hide(turn, ship);
    else turn.moveTo(ship, approachPoint(ship, job.target, turn.parameters.raidGap));
  }
  return jobs;
}

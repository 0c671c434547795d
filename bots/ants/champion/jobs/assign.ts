import type { MyAnt } from "halyard/ants";
import type { Situation } from "../situation.js";
import { defend } from "./defence.js";
import { type Assignment, Dispatcher } from "./dispatcher.js";
import { gather } from "./gathering.js";
import { type Mission, march } from "./march.js";
import { scout } from "./scouting.js";
import { spreadOut } from "./territory.js";

/** The ants nearest an enemy hill go for it, whatever food lies about. */
function raid({ turn, enemyHills }: Situation, dispatcher: Dispatcher): void {
  dispatcher.sendNearest(
    "raid",
    [...enemyHills, ...enemyHills],
    turn.parameters.raidRange,
    turn.parameters.foodPull,
  );
}

/** One ant faces each enemy on our side of the map. */
function mark({ turn, enemies, toOurHills, toEnemyHills }: Situation, dispatcher: Dispatcher): void {
  const intruders = enemies.filter(
    (square: number): boolean =>
      toOurHills.distance(square) <= Math.min(turn.parameters.homeRange, toEnemyHills.distance(square)),
  );
  dispatcher.sendNearest("mark", intruders, turn.parameters.markRange, turn.parameters.marchPull);
}

/** A job for every ant, the most urgent first. */
export function assignJobs(situation: Situation, missions: WeakMap<MyAnt, Mission>): Assignment[] {
  const dispatcher = new Dispatcher(situation);
  const { span } = situation.turn;
  // With several rivals, home comes under more pressure than one colony's spare ants can meet.
  const patrols = situation.rivals.size > 1 ? [mark, scout] : [scout, mark];
  for (const job of [defend, raid, gather, ...patrols])
    span(job.name, (): void => job(situation, dispatcher));
  span("march", (): void => march(situation, dispatcher, missions));
  span("spread", (): void => spreadOut(situation, dispatcher.assignments));
  return dispatcher.assignments;
}

import type { MyAnt } from "halyard/ants";
import type { Situation } from "../situation.js";
import { defend } from "./defence.js";
import { gather } from "./gathering.js";
import { spreadOut } from "./ground.js";
import { type Mission, march } from "./march.js";
import { type Errand, Roster } from "./roster.js";
import { scout } from "./scouting.js";

/** The ants nearest an enemy hill go for it, whatever food lies about. */
function raid({ turn, enemyHills }: Situation, roster: Roster): void {
  roster.sendNearest(
    "raid",
    [...enemyHills, ...enemyHills],
    turn.parameters.raidRange,
    turn.parameters.foodPull,
  );
}

/** One ant faces each enemy on our side of the map. */
function mark({ turn, enemies, toOurHills, toEnemyHills }: Situation, roster: Roster): void {
  const intruders = enemies.filter(
    (square: number): boolean =>
      toOurHills.distance(square) <= Math.min(turn.parameters.homeRange, toEnemyHills.distance(square)),
  );
  roster.sendNearest("mark", intruders, turn.parameters.markRange, turn.parameters.marchPull);
}

/** An errand for every ant, the most urgent first. */
export function employ(situation: Situation, missions: WeakMap<MyAnt, Mission>): Errand[] {
  const roster = new Roster(situation);
  const { span } = situation.turn;
  // With several rivals, home comes under more pressure than one colony's spare ants can meet.
  const patrols = situation.rivalCount > 1 ? [mark, scout] : [scout, mark];
  for (const job of [defend, raid, gather, ...patrols]) span(job.name, (): void => job(situation, roster));
  span("march", (): void => march(situation, roster, missions));
  span("spread", (): void => spreadOut(situation, roster.errands));
  return roster.errands;
}

import type { MyAnt } from "halyard/ants";
import type { Situation } from "../situation.js";
import { defend } from "./defence.js";
import { type Assignment, Dispatcher } from "./dispatcher.js";
import { gather } from "./gathering.js";
import type { Jams } from "./jams.js";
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

/** A weak player's hill gives as many points as a strong one's, to whoever gets there first. */
function hunt({ turn, enemyHills, garrisons, prey }: Situation, dispatcher: Dispatcher): void {
  const { preyColony, preySquad, preyRange, preyPull } = turn.parameters;
  if (prey.size === 0 || turn.myAnts.length < preyColony) return;
  const goals = enemyHills.flatMap((hill: number, index: number): number[] =>
    prey.has(hill) ? new Array(garrisons[index] + preySquad).fill(hill) : [],
  );
  dispatcher.sendNearest("hunt", goals, preyRange, preyPull);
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
export function assignJobs(
  situation: Situation,
  missions: WeakMap<MyAnt, Mission>,
  jams: Jams,
): Assignment[] {
  const dispatcher = new Dispatcher(situation);
  const { span, myHills } = situation.turn;
  // Without a hill food hatches nothing, and only a raze can still raise our rank.
  const isHomeless = situation.isFreeForAll && myHills.length === 0 && situation.enemyHills.length > 0;
  for (const job of isHomeless ? [raid] : [defend, raid, gather, hunt, scout, mark])
    span(job.name, (): void => job(situation, dispatcher));
  span("march", (): void => march(situation, dispatcher, missions, jams));
  span("spread", (): void => spreadOut(situation, dispatcher.assignments));
  return dispatcher.assignments;
}

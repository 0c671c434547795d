// A thread of a `Crew`.
import { workerData } from "node:worker_threads";
import { answerRequests } from "../../env/thread.js";
import { loadGame } from "../../loader/games.js";
import { loadTask } from "../../loader/load-task.js";
import { Actor } from "./actor.js";
import type { CrewData, CrewRequest } from "./crew.js";

const { plan, source }: CrewData = workerData;
const actor: Actor = await Actor.open(plan, await loadTask(await loadGame(plan.game), source));

answerRequests(({ round, taken }: CrewRequest) => actor.playShare(round, taken));

// The far end of a `ShardThread`.
import { workerData } from "node:worker_threads";
import { loadGame } from "../loader/games.js";
import { loadTask } from "../loader/load-task.js";
import { BatchJoiner } from "./batch.js";
import { Shard } from "./shard.js";
import type { ThreadData, ThreadRequest } from "./shard-thread.js";
import { answerRequests } from "./thread.js";

const { plan, source }: ThreadData = workerData;
const shard: Shard = await Shard.open(plan, await loadTask(await loadGame(plan.game), source));
/** Shared, so that a batch is not copied twice more on its way. The parent reads it before it asks again. */
const outbox: BatchJoiner = new BatchJoiner(SharedArrayBuffer);

async function answer(request: ThreadRequest): Promise<unknown> {
  if (request === null) return shard.close();
  return outbox.join([await (typeof request === "number" ? shard.reset(request) : shard.step(request))]);
}

answerRequests(answer);

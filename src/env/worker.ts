// The far end of a `ShardThread`.
import { workerData } from "node:worker_threads";
import type { Task } from "../core/task.js";
import { loadGame } from "../loader/games.js";
import { loadTask } from "../loader/load-task.js";
import { Shard } from "./shard.js";
import type { ThreadData, ThreadReply, ThreadRequest } from "./shard-thread.js";
import { answerRequests } from "./thread.js";

const { plan, source }: ThreadData = workerData;
const task: Task = await loadTask(await loadGame(plan.game), source);
const shard: Shard = await Shard.open(plan, task, SharedArrayBuffer);

async function answer(request: ThreadRequest): Promise<ThreadReply | null> {
  if (request === null) return shard.close().then(() => null);
  if (typeof request === "number") return shard.reset(request);
  const { masks, warnings } = await shard.step(request);
  return { rows: masks.length, warnings };
}

answerRequests(answer);

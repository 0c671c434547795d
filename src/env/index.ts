export type { Task } from "../core/task.js";
export type { Batch } from "./batch.js";
export { createEnv, type Env, type EnvOptions } from "./env.js";

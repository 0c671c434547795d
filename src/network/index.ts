export { loadModel } from "./load-model.js";
export { playTask, type TaskMemory } from "./play-task.js";
export type { ModelOutputs, Policy } from "./policy.js";
export type { Signature } from "./signature.js";

export { loadModel } from "./load-model.js";
export type { ModelOutputs, Policy } from "./policy.js";
export type { Signature } from "./signature.js";

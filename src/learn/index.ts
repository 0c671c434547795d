export { type PpoOptions, type PpoReport, ppo } from "./ppo/ppo.js";
export { type CollectOptions, type CollectReport, collect } from "./steps/collect.js";
export { collectReplays, type ReplaysOptions, type ReplaysReport } from "./steps/collect-replays.js";
export {
  type ExportOptions,
  exportDataset,
  exportModel,
  type ImportOptions,
  importDataset,
} from "./steps/convert.js";
export { type EvaluateOptions, type EvaluateReport, evaluate } from "./steps/evaluate.js";
export { importModel, type ModelImportOptions, type ModelImportReport } from "./steps/import-model.js";
export { type LoopOptions, type LoopReport, loop } from "./steps/loop.js";
export { type TrainOptions, type TrainReport, train } from "./steps/train.js";

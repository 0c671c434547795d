export { type AblateOptions, type AblateReport, ablate } from "./ablate/ablate.js";
export { type CompareOptions, type CompareReport, compare } from "./compare/compare.js";
export { type LadderOptions, type LadderReport, ladder } from "./ladder/ladder.js";
export type { GameOptions, Progress, RunOptions } from "./options.js";
export { playGame } from "./play/play-game.js";
export type { PlayerReport, PlayOptions, PlayReport } from "./play/play-types.js";
export { type TuneOptions, type TuneReport, tune } from "./tune/tune.js";

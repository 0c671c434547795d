export { type FitOptions, type FitReport, fitMoveModel } from "./fit.js";
export type { PlayerScores, Score, Scores } from "./score.js";

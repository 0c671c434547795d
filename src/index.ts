export type { KernelModule } from "./backend/kernel-module.js";
export { loadWasm } from "./backend/load-wasm.js";
export { selectBackend, type Twins } from "./backend/select-backend.js";
export type { Draw, DrawStyle, Point } from "./core/annotations.js";
export type { Bot } from "./core/bot.js";
export type { OnlineLearning } from "./core/forecast.js";
export type { Parameter, ParameterTable, ParameterValues } from "./core/parameters.js";
export { Random } from "./core/random.js";
export type {
  FlatSimulation,
  SimulatedStanding,
  Simulation,
  SimulationOptions,
} from "./core/simulation.js";
export type { Backend, Deadline, Tools } from "./core/tools.js";

export { standIn } from "./runtime/stand-in.js";
export { type GuessesOf, type LevelKOptions, levelK } from "./search/level-k.js";
export { Mixture } from "./search/mixture.js";
export { type MoveField, MoveModel, type MoveModelOptions } from "./search/move-model.js";
export { type Forecast, OpponentModel } from "./search/opponent-model.js";
export { type ClockOptions, searchToClock } from "./search/search-to-clock.js";

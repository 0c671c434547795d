export type { Standing } from "../core/match.js";
export type { Difference, GameEvent } from "../core/replay.js";
export { type RecordedGame, type ReplayOptions, readReplay, type TurnOptions } from "./recorded-game.js";

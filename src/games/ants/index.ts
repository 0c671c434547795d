export type * from "../../grid/index.js";
export type { Settings } from "./protocol/message.js";
export { type AntsBot, defineBot } from "./sdk/define-bot.js";
export { DIRECTIONS, type Direction } from "./sdk/directions.js";
export type { Fighter, FightOptions, FightPlan, Foe } from "./sdk/fight.js";
export { createTurn, type SceneOptions } from "./sdk/scene.js";
export type { AntsSimulation, Turn } from "./sdk/turn.js";
export type { Ant, DistanceOptions, Goal, Hill, MyAnt, Pairing, Place, Where, Wish } from "./sdk/types.js";
export type {
  AntsFlat,
  AntsSimulationOptions,
  ComingFood,
  GuessedPiece,
} from "./simulation/types.js";

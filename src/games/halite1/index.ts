export { MAX_STRENGTH, NEUTRAL } from "./board.js";
export { defineBot, type Halite1Bot } from "./sdk/define-bot.js";
export type { CostOptions, DistanceOptions, Field, InfluenceOptions } from "./sdk/field.js";
export { createTurn, type Scene, type SceneSquare } from "./sdk/scene.js";
export { CARDINALS, DIRECTIONS, type Direction, type Layer, type Square } from "./sdk/square.js";
export type { Wish } from "./sdk/traffic.js";
export type { Totals, Turn } from "./sdk/turn.js";

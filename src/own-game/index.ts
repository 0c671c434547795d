// Packed bots include this file, so it must not reach `rules-game.ts`.
export type { Bot, BotDefinition, Player, Sdk } from "../core/bot.js";
export { InputError } from "../core/errors.js";
export type { Film } from "../core/film.js";
export type { Game } from "../core/game.js";
export type { Answer, Match, MatchOptions, Standing } from "../core/match.js";
export type { Message, Prompt, Protocol } from "../core/protocol.js";
export type { Replay } from "../core/replay.js";
export {
  type GameDefinition,
  type InitContext,
  type Outcome,
  type Picture,
  Refusal,
  type Rules,
  type Shape,
  type StepContext,
  type TextProtocol,
} from "../core/rules.js";
export type { Painter, PainterFactory } from "../drawing/painter.js";
export { type DefinedGame, defineGame, type GameBot } from "./define-game.js";
export type { Turn } from "./sdk.js";

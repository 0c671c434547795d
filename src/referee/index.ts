export type { Game } from "../core/game.js";

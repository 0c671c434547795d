import type { Sdk } from "../../core/bot.js";
import type { Game } from "../../core/game.js";
import type { Environment } from "../../core/task.js";
import { defineGame } from "../../own-game/define-game.js";
import { makeFilm } from "./drawing/film.js";
import type { AntsMessage } from "./protocol/message.js";
import { protocol } from "./protocol/reader.js";
import { movesIn } from "./replay/moves.js";
import { openReplay, recognises } from "./replay/open-replay.js";
import { createMatch } from "./rules/create-match.js";
import { ordersIn } from "./rules/orders.js";

export const game: Game<AntsMessage> = defineGame({
  name: "ants",
  title: "Ants",
  units: "ants",
  replayExtension: ".replay",
  protocol,
  readsStderr: false,
  pausesBots: true,
  createMatch,
  ordersIn,
  unitOrdered: (order: string): string => order.slice(0, order.lastIndexOf(" ")),
  movesIn,
  recognises,
  openReplay,
  sdk: async (): Promise<Sdk> => (await import("./sdk/define-bot.js")).defineBot({ name: "", play() {} }).sdk,
  film: makeFilm,
  painter: new URL("drawing/painter.js", import.meta.url),
  engine: new URL("official/run-engine.js", import.meta.url),
  // It is not compiled, so it stays outside `dist`.
  template: new URL("../../../../src/games/ants/template", import.meta.url),
  environment: async (): Promise<Environment> => (await import("./env/environment.js")).environment,
});

export default game;

import type { Game } from "../../core/game.js";
import type { Environment } from "../../core/task.js";
import { makeFilm } from "./drawing/film.js";
import type { AntsMessage } from "./protocol/message.js";
import { protocol } from "./protocol/reader.js";
import { movesIn } from "./replay/moves.js";
import { openReplay, recognises } from "./replay/open-replay.js";
import { createMatch } from "./rules/create-match.js";
import { ordersIn } from "./rules/orders.js";

export const game: Game<AntsMessage> = {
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
  film: makeFilm,
  environment: async (): Promise<Environment> => (await import("./env/environment.js")).environment,
};

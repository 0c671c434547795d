import type { Sdk } from "../../core/bot.js";
import { InputError } from "../../core/errors.js";
import type { Game } from "../../core/game.js";
import type { Sets } from "../../core/learning.js";
import type { Match, MatchOptions } from "../../core/match.js";
import type { Environment } from "../../core/task.js";
import { defineGame } from "../../own-game/define-game.js";
import { makeFilm } from "./drawing/film.js";
import { generateMap } from "./map/generate.js";
import { judgeReply } from "./protocol/judge-reply.js";
import type { Halite2Message } from "./protocol/message.js";
import { writeOrders } from "./protocol/orders.js";
import { protocol } from "./protocol/reader.js";
import { movesIn } from "./replay/moves.js";
import { openReplay } from "./replay/open-replay.js";
import { looksLikeRecording } from "./replay/read-recording.js";
import { limitTurns, STANDARD_CONSTANTS } from "./rules/constants.js";
import { MODERN } from "./rules/imitation/profiles.js";
import { Halite2Match } from "./rules/match.js";

export const game: Game<Halite2Message> = defineGame({
  name: "halite2",
  title: "Halite II",
  units: "ships",
  replayExtension: ".hlt",
  protocol,
  readsStderr: true,
  pausesBots: false,
  createMatch,
  ordersIn: (lines: readonly string[]): string[] =>
    writeOrders(judgeReply(lines, Number.POSITIVE_INFINITY).orders),
  unitOrdered: (order: string): string => order.split(" ")[1],
  movesIn,
  recognises: looksLikeRecording,
  openReplay,
  sdk: async (): Promise<Sdk> => (await import("./sdk/define-bot.js")).sdk,
  film: makeFilm,
  painter: new URL("drawing/painter.js", import.meta.url),
  engine: new URL("official/run-engine.js", import.meta.url),
  // It is not compiled, so it stays outside `dist`.
  template: new URL("../../../../src/games/halite2/template", import.meta.url),
  environment: async (): Promise<Environment> => (await import("./env/environment.js")).environmentOf(game),
  sets: async (): Promise<Sets> => (await import("./learn/sets.js")).sets,
});

export default game;

function createMatch({ names, seed, size, map, record, maxTurns }: MatchOptions): Match<Halite2Message> {
  if (map !== undefined) throw new InputError("--map: Halite II has no map files; use --seed and --size");
  const playerCount = names.length;
  if (playerCount !== 2 && playerCount !== 4) {
    throw new InputError(`Halite II is played by 2 or 4 bots, not ${playerCount}`);
  }
  const constants = limitTurns(STANDARD_CONSTANTS, maxTurns);
  const layout = generateMap({ seed, size, homeCount: playerCount, playerCount, constants });
  return new Halite2Match({ layout, constants, profile: MODERN, seed, record, names });
}

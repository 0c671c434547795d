import type { Sdk } from "../../core/bot.js";
import { InputError } from "../../core/errors.js";
import type { Game } from "../../core/game.js";
import type { MatchOptions } from "../../core/match.js";
import type { Environment } from "../../core/task.js";
import { defineGame } from "../../own-game/define-game.js";
import { makeFilm } from "./drawing/film.js";
import { generateMap, ladderSize } from "./map/generate.js";
import type { Halite1Message } from "./protocol/message.js";
import { protocol } from "./protocol/reader.js";
import { ordersIn } from "./protocol/reply.js";
import { movesIn } from "./replay/moves.js";
import { looksLikeRecording, readRecording } from "./replay/read-recording.js";
import { Halite1Replay } from "./replay/replay.js";
import { Halite1Match } from "./rules/match.js";

export const game: Game<Halite1Message> = defineGame({
  name: "halite1",
  title: "Halite I",
  units: "squares",
  replayExtension: ".hlt",
  protocol,
  readsStderr: true,
  pausesBots: false,
  ordersIn,
  unitOrdered: (order: string): string => order.slice(0, order.lastIndexOf(" ")),
  movesIn,
  sdk: async (): Promise<Sdk> => (await import("./sdk/define-bot.js")).sdk,
  film: makeFilm,
  painter: new URL("drawing/painter.js", import.meta.url),
  engine: new URL("official/run-engine.js", import.meta.url),
  // It is not compiled, so it stays outside `dist`.
  template: new URL("../../../../src/games/halite1/template", import.meta.url),
  environment: async (): Promise<Environment> => (await import("./env/environment.js")).environmentOf(game),
  recognises: looksLikeRecording,

  createMatch({ names, seed, size = ladderSize(seed), map, record, maxTurns }: MatchOptions): Halite1Match {
    if (map !== undefined) throw new InputError("--map: Halite I has no map files; use --seed and --size");
    return new Halite1Match(generateMap(seed, size, names.length), names, record, maxTurns);
  },

  openReplay: (document: unknown): Halite1Replay => new Halite1Replay(readRecording(document)),
});

export default game;

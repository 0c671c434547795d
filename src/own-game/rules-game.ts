import { basename } from "node:path";
import * as v from "valibot";
import type { Sdk } from "../core/bot.js";
import { InputError } from "../core/errors.js";
import type { Film } from "../core/film.js";
import type { Game } from "../core/game.js";
import type { MatchOptions } from "../core/match.js";
import type { GameDefinition } from "../core/rules.js";
import { PLAYER_COLORS } from "../drawing/palette.js";
import { checkShape } from "../io/check-shape.js";
import { makeFilm } from "./film.js";
import { RulesMatch } from "./match.js";
import { isRecording, readRecording } from "./recording.js";
import { seatRange } from "./referee.js";
import { RulesReplay } from "./replay.js";
import { createSdk } from "./sdk.js";
import { ordersIn, protocol, type ViewMessage } from "./wire.js";

const SEATS = `expected a whole number from 2 to ${PLAYER_COLORS.length}, or { min, max } of such numbers`;
const seats: v.GenericSchema<number> = v.pipe(
  v.number(SEATS),
  v.integer(SEATS),
  v.minValue(2, SEATS),
  v.maxValue(PLAYER_COLORS.length, SEATS),
);
const positive: v.GenericSchema = v.optional(v.pipe(v.number(), v.integer(), v.minValue(1)));
const name: v.GenericSchema = v.pipe(
  v.string(),
  v.regex(/^[a-z][a-z\d-]{0,39}$/, "expected up to 40 lower-case letters, digits and hyphens"),
);

function functions(...names: readonly string[]): v.ObjectEntries {
  return Object.fromEntries(names.map((key: string) => [key, v.function()]));
}

const definitionSchema: v.GenericSchema = v.strictObject(
  {
    name,
    title: v.optional(v.string()),
    players: v.union(
      [
        seats,
        v.pipe(
          v.object({ min: seats, max: seats }),
          v.check(({ min, max }) => min <= max, "min is above max"),
        ),
      ],
      SEATS,
    ),
    turnTimeMs: positive,
    setupTimeMs: positive,
    longestGame: positive,
    rules: v.object(functions("init", "step", "observe", "outcome")),
    protocol: v.object(functions("writeView", "readView", "writeOrder", "readOrder")),
    painter: v.optional(v.function()),
    kernels: v.optional(v.object(functions("createTs"))),
    defineBot: v.optional(v.function()),
  },
  "is not a field of a game",
);

const wholeGameSchema: v.GenericSchema = v.object({
  name,
  title: v.string(),
  units: v.string(),
  replayExtension: v.string(),
  protocol: v.object(functions("createReader", "endsReply")),
  ...functions("sdk", "createMatch", "ordersIn", "recognises", "openReplay"),
});

/** What `defineGame` returned, in either of its forms, as the rest of the kit takes a game. `path` is its module's. */
export function gameOf(defined: unknown, path?: string): Game {
  if (typeof defined !== "object" || defined === null || !("protocol" in defined || "rules" in defined))
    throw new InputError(
      'is not a game (expected "export default defineGame({ name, players, rules, protocol })")',
    );
  const isWhole = "createMatch" in defined;
  checkShape(isWhole ? wholeGameSchema : definitionSchema, defined);
  return isWhole ? (defined as Game) : refereed(defined as GameDefinition, path);
}

function refereed(definition: GameDefinition, path?: string): Game<ViewMessage> {
  const { name, title = name } = definition;
  const heading = { game: name, module: path && basename(path) };
  return {
    name,
    title,
    units: "points",
    replayExtension: ".json",
    protocol,
    readsStderr: false,
    pausesBots: false,
    fewestSeats: seatRange(definition).min,
    sdk: async (): Promise<Sdk> => createSdk(definition),
    createMatch: (options: MatchOptions): RulesMatch =>
      new RulesMatch(definition, heading, { ...options, map: options.map?.text.replace(/\r\n?/g, "\n") }),
    ordersIn,
    recognises: (document: unknown): boolean => isRecording(document) && document.game === name,
    openReplay: (document: unknown): RulesReplay =>
      new RulesReplay(definition, heading, readRecording(document)),
    film: (replay: RulesReplay): Film => makeFilm(definition, replay),
    painter: new URL("../drawing/picture-painter.js", import.meta.url),
  };
}

import { basename, dirname, extname, resolve } from "node:path";
import * as v from "valibot";
import { InputError } from "../../core/errors.js";
import { checkShape, knownFields, readDeclaration } from "../../io/check-shape.js";
import { blamingFile, statOf } from "../../io/files.js";
import { moveWord, pathFrom } from "../../loader/command-line.js";
import { count, MAX_PLAYERS, MAX_SEED } from "../options.js";
import type { Referee } from "../pool/job.js";
import { checkPlaceholders, type Template } from "./command.js";

interface Fields extends Omit<Referee, "path" | "name" | "players" | "folder"> {
  readonly name?: string;
  readonly players: number | Referee["players"];
  readonly folder?: string;
}

const FORMAT = "halyard-referee";
const VERSION = 1;
/** Many referees read their seed as a signed 32-bit number. */
const DEFAULT_MAX_SEED: number = 2 ** 31 - 1;
const DEFAULT_TIMEOUT_SECONDS = 120;
const MAX_TIMEOUT_SECONDS = 86_400;

const SEATS: v.GenericSchema<number> = count(2, MAX_PLAYERS);
const WORD: v.GenericSchema<string> = v.pipe(v.string(), v.excludes("\0", "cannot hold a null character"));
const SCHEMA: v.GenericSchema<unknown, Fields> = knownFields({
  format: v.string(),
  version: v.number(),
  name: v.optional(v.pipe(v.string(), v.nonEmpty("is empty"))),
  players: v.union(
    [SEATS, knownFields({ min: SEATS, max: SEATS })],
    'expected a count such as 2, or a range such as { "min": 2, "max": 4 }',
  ),
  command: v.pipe(
    v.array(
      v.union([WORD, v.array(WORD)], "expected text in quotes, or a list of such"),
      'expected a list of words, such as ["python3", "play.py", "{seed}", "{bot1}", "{bot2}"]',
    ),
    v.check(([program]) => typeof program === "string" && program !== "", "must begin with a program"),
  ),
  folder: v.optional(WORD),
  maxSeed: v.optional(count(1, MAX_SEED), DEFAULT_MAX_SEED),
  timeoutSeconds: v.optional(
    v.pipe(v.number(), v.gtValue(0), v.maxValue(MAX_TIMEOUT_SECONDS)),
    DEFAULT_TIMEOUT_SECONDS,
  ),
  replayEnding: v.optional(
    v.pipe(v.string(), v.regex(/^(\.\w+)+$/, 'expected an ending such as ".json"')),
    ".log",
  ),
});

/** Whether a `<game>` argument is a referee file. */
export function namesReferee(game: string): boolean {
  return /\.json$/i.test(game);
}

export function readRefereeFile(path: string): Referee {
  const document = readDeclaration(path, "a referee file", FORMAT, VERSION);
  return blamingFile(path, (): Referee => {
    const fields = checkShape(SCHEMA, document);
    const { name = basename(path, extname(path)), maxSeed, timeoutSeconds, replayEnding } = fields;
    const players =
      typeof fields.players === "number" ? { min: fields.players, max: fields.players } : fields.players;
    if (players.min > players.max) throw new InputError("players: min is above max");
    checkPlaceholders(fields.command, players.max);

    const home = resolve(dirname(path), fields.folder ?? ".");
    if (!statOf(home)?.isDirectory()) throw new InputError(`folder: there is no folder ${home}`);
    const folder = fields.folder === undefined ? "." : pathFrom(".", home);
    const command = fields.command.map((part, index): Template[number] =>
      typeof part === "string"
        ? moveWord(part, home, folder, index === 0)
        : part.map((word: string): string => moveWord(word, home, folder, false)),
    );
    return { path, name, players, command, folder, maxSeed, timeoutSeconds, replayEnding };
  });
}

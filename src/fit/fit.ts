import { existsSync } from "node:fs";
import { join } from "node:path";
import { setImmediate } from "node:timers/promises";
import * as v from "valibot";
import type { GameOptions, Progress, Venue } from "../arena/options.js";
import { BOTS, checkOptions, checkSeats, count, GAME_OPTIONS, venueOf } from "../arena/options.js";
import { InputError, isErrorOf } from "../core/errors.js";
import { Random } from "../core/random.js";
import type { Replay } from "../core/replay.js";
import type { Output } from "../io/whole-file.js";
import type { BotSource } from "../loader/bot-source.js";
import { resolveBot } from "../loader/resolve-bot.js";
import { MOVE_MODEL, REPLAY } from "../outputs/kinds.js";
import { Outputs } from "../outputs/outputs.js";
import { replayFilesIn } from "../replay/replay-folder.js";
import { resolveParameters } from "../runtime/parameter-values.js";
import { MOVE_MODEL_FORMAT, MOVE_MODEL_VERSION } from "../search/move-model.js";
import { type Example, Observer, type Study } from "./examples.js";
import type { FreshRecording, Recording, Sparring } from "./games.js";
import { playRecording, readRecording, seatsNamed } from "./games.js";
import { type PlayerScores, Scorer, type Scores } from "./score.js";
import { train } from "./train.js";

export interface FitOptions extends Omit<GameOptions, "from" | "turn"> {
  /** A bundled bot or a module that forecasts with an `OpponentModel`, as on the command line. */
  readonly bot: string;
  /** Files, and folders that are searched to any depth. */
  readonly replays?: readonly string[];
  /** The names of the players whose moves are fitted; all by default. */
  readonly player?: readonly string[];
  /** Opponents for the bot to play first. */
  readonly against?: readonly string[];
  /** One more bot for each further seat of those games. */
  readonly field?: readonly string[];
  readonly games?: number;
  /** A folder for the replays of those games. */
  readonly keep?: string;
  /** The share of the games that is only measured on. */
  readonly holdOut?: number;
  /** The most moves to train on. More are sampled evenly. */
  readonly maxMoves?: number;
  /** The penalty on squared weights, beside the summed log loss. */
  readonly l2?: number;
  /** Where the weights go. */
  readonly out?: string;
  readonly notify?: (text: string) => void;
  readonly onProgress?: (progress: Progress) => void;
}

export interface FitReport {
  readonly game: string;
  readonly out: string | null;
  readonly training: { readonly games: number; readonly moves: number };
  /** Null if no move was held out. */
  readonly heldOut: (Scores & { readonly games: number; readonly players: readonly PlayerScores[] }) | null;
  readonly weights: Readonly<Record<string, number>>;
  /** For each file that could not be used, its path and the cause. */
  readonly skipped: readonly string[];
}

export const FIT_DEFAULTS = { games: 24, seed: 1, holdOut: 0.25, maxMoves: 100_000, l2: 1 } as const;
export const MAX_FIT_GAMES = 10_000;
export const MAX_FIT_MOVES = 10_000_000;
export const MAX_HOLD_OUT = 0.9;
const SIGNIFICANT_DIGITS = 4;
const NAMES_SHOWN = 20;

const { from: _from, turn: _turn, ...PLAY_OPTIONS } = GAME_OPTIONS;
const OPTIONS: v.ObjectEntries = {
  ...PLAY_OPTIONS,
  replays: v.array(v.string()),
  player: v.array(v.string()),
  against: BOTS,
  field: BOTS,
  games: count(1, MAX_FIT_GAMES),
  keep: v.string(),
  holdOut: v.pipe(v.number(), v.minValue(0), v.maxValue(MAX_HOLD_OUT)),
  maxMoves: count(1, MAX_FIT_MOVES),
  l2: v.pipe(v.number(), v.finite(), v.gtValue(0)),
  out: v.string(),
  notify: v.function(),
  onProgress: v.function(),
};

interface Job {
  readonly options: FitOptions;
  readonly venue: Venue;
  readonly observer: Observer;
  readonly paths: readonly string[];
  readonly sparring: Sparring;
  readonly output: Output | null;
}

interface Split {
  readonly examples: Example[];
  readonly heldOut: Recording[];
  readonly skipped: string[];
  trainingGames: number;
}

/** Fits the weights of a bot's move model to recorded moves. Once `signal` is aborted it rejects, between games. */
export async function fitMoveModel(options: FitOptions): Promise<FitReport> {
  const job = await prepare(options);
  const { observer, output, venue } = job;
  const { examples, heldOut, skipped, trainingGames } = await gather(job);
  const { subject, firstError } = observer;
  const threw = firstError === null ? "" : `; it threw on ${firstError}`;
  if (subject === null || examples.length === 0) {
    const cause = `${options.bot} forecast no move of those players with an OpponentModel`;
    throw new InputError(`${cause} (games to train on: ${trainingGames})${threw}`);
  }
  if (firstError !== null) options.notify?.(`${options.bot} threw on ${firstError}`);

  const { names } = subject.model;
  const fitted = train(examples, names.length, options.l2 ?? FIT_DEFAULTS.l2).map((weight) =>
    Number(weight.toPrecision(SIGNIFICANT_DIGITS)),
  );
  const weights = Object.fromEntries(
    names.flatMap((name, index) => (fitted[index] === 0 ? [] : [[name, fitted[index]]])),
  );
  const training = { games: trainingGames, moves: examples.length };
  const document = { format: MOVE_MODEL_FORMAT, version: MOVE_MODEL_VERSION, training, weights };
  output?.write(`${JSON.stringify(document, null, 2)}\n`);

  const scorer = new Scorer(subject.model.weights, fitted, subject.online);
  for (const [done, recording] of heldOut.entries()) {
    await pause(options, { done, total: heldOut.length, status: "held out" });
    for await (const course of observer.coursesOf(studyOf(options, recording, await recording.open())))
      scorer.add(course);
  }
  const scores = scorer.scores();
  return {
    game: venue.game.name,
    out: output?.path ?? null,
    training,
    heldOut: scores && { games: heldOut.length, ...scores },
    weights,
    skipped,
  };
}

/** Refuses all that it can before any game is played or read. */
async function prepare(options: FitOptions): Promise<Job> {
  checkOptions(options, { bot: v.string() }, OPTIONS);
  const { replays = [], against = [], keep, out, force, map, seed = FIT_DEFAULTS.seed } = options;
  if (replays.length + against.length === 0)
    throw new InputError("name replays or a folder of them, or opponents to play with --against");
  const idle = (["field", "games", "keep"] as const).find((name) => String(options[name] ?? "") !== "");
  if (against.length === 0 && idle !== undefined) throw new InputError(`--${idle}: needs --against`);
  const venue = await venueOf(options);
  const { game } = venue;
  if (game.movesIn === undefined) throw new InputError(`${game.title} does not say where its orders lead`);
  const resolveAll = (bots: readonly string[]): Promise<BotSource[]> =>
    Promise.all(bots.map((bot) => resolveBot(game.name, bot)));
  const bot = await resolveBot(game.name, options.bot);
  if (bot.kind === "command")
    throw new InputError(`bot "${options.bot}": fit needs a bundled bot or a module, to read its features`);
  const observer = new Observer(game, bot, venue.conditions.backend);
  resolveParameters(await observer.load(), bot.parameters);
  const opponents = await resolveAll(against);
  const field = await resolveAll(options.field ?? []);
  const games = against.length === 0 ? 0 : (options.games ?? FIT_DEFAULTS.games);
  if (games < against.length) throw new InputError(`--games: ${games} is fewer than one for each opponent`);
  if (games > 0) checkSeats(venue, 2 + field.length);

  const paths = replays.flatMap(replayFilesIn);
  const outputs = new Outputs({ force, bots: [bot, ...opponents, ...field], inputs: [map, ...paths] });
  const output = out === undefined ? null : await outputs.claim(out, MOVE_MODEL);
  const kept: Output[] = [];
  for (let number = 1; kept.length < games && keep !== undefined; number++) {
    const name = `game-${String(number).padStart(String(MAX_FIT_GAMES).length, "0")}${game.replayExtension}`;
    // Games are gathered over several runs, so one run never replaces those of another.
    if (!existsSync(join(keep, name))) kept.push(await outputs.claim(join(keep, name), REPLAY));
  }
  return {
    options,
    venue,
    observer,
    paths,
    output,
    sparring: { bot, opponents, field, games, seed, keep: kept },
  };
}

/** Holds out whole games, since the moves of one game are far from independent. */
async function gather({ options, venue, observer, paths, sparring }: Job): Promise<Split> {
  const {
    holdOut = FIT_DEFAULTS.holdOut,
    maxMoves = FIT_DEFAULTS.maxMoves,
    notify = (): void => {},
  } = options;
  const split: Split = { examples: [], heldOut: [], skipped: [], trainingGames: 0 };
  const { examples, heldOut, skipped } = split;
  const random = new Random(sparring.seed);
  const hashes = new Set<string>();
  const names = new Set<string>();
  const unmet = new Set(options.player);
  const total = paths.length + sparring.games;
  let moveCount = 0;
  for (let done = 0; done < total; done++) {
    await pause(options, { done, total, status: `${moveCount} moves` });
    const fresh: FreshRecording | null =
      done >= paths.length
        ? await playRecording(venue, sparring, done - paths.length, notify)
        : await readRecording(venue.game, paths[done], hashes).catch((error: unknown): null => {
            if (!isErrorOf(InputError, error)) throw error;
            skipped.push(error.message);
            return null;
          });
    if (fresh === null) continue;
    const { replay, ...recording } = fresh;
    for (const { name } of replay.players) names.add(JSON.stringify(name));
    for (const name of unmet) if (seatsNamed(replay, [name]).length > 0) unmet.delete(name);
    const study = studyOf(options, recording, replay);
    if (study.subjects.length === 0) continue;
    if (heldOut.length < holdOut * (heldOut.length + split.trainingGames)) {
      heldOut.push(recording);
      continue;
    }
    split.trainingGames++;
    for await (const { turns } of observer.coursesOf(study)) {
      for (const example of turns.flat()) {
        // Reservoir sampling.
        const place = ++moveCount <= maxMoves ? moveCount - 1 : random.integer(moveCount);
        if (place < maxMoves) examples[place] = example;
      }
    }
  }
  if (names.size === 0) throw new InputError(`no replay can be used (${skipped[0] ?? "there are no files"})`);
  if (unmet.size > 0) {
    const known = [...names].slice(0, NAMES_SHOWN).join(", ") + (names.size > NAMES_SHOWN ? ", ..." : "");
    const complaint = `--player: no game has a player "${[...unmet].join('" or "')}" (they have ${known})`;
    if (split.trainingGames === 0) throw new InputError(complaint);
    notify(complaint);
  }
  return split;
}

function studyOf({ player = [] }: FitOptions, { seat }: Recording, replay: Replay): Study {
  const observers = seat === undefined ? [...replay.players.keys()] : [seat];
  return { replay, observers, subjects: seatsNamed(replay, player).filter((other) => other !== seat) };
}

async function pause({ signal, onProgress }: FitOptions, progress: Progress): Promise<void> {
  onProgress?.(progress);
  await setImmediate();
  signal?.throwIfAborted();
}

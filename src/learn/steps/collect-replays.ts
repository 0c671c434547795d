import { setImmediate } from "node:timers/promises";
import { hashOf } from "../../arena/results/fingerprint.js";
import { InputError, isErrorOf } from "../../core/errors.js";
import type { Game } from "../../core/game.js";
import type { Space } from "../../core/learning.js";
import { Random } from "../../core/random.js";
import type { Replay } from "../../core/replay.js";
import { DatasetWriter } from "../../dataset/dataset-writer.js";
import { Excerpt } from "../../dataset/excerpt.js";
import type { StoredRows } from "../../dataset/rows.js";
import { type Page, Transcriber } from "../../dataset/transcriber.js";
import { readReplayFile } from "../../replay/replay-file.js";
import { replayFilesIn } from "../../replay/replay-folder.js";
import { type Harvest, withGame } from "./collection.js";
import { type LessonOptions, lessonOf, markOf } from "./lesson.js";
import type { ArenaOptions } from "./session.js";
import { type StepOptions, subjectOf } from "./subject.js";

export interface ReplaysOptions
  extends StepOptions,
    Pick<ArenaOptions, "signal" | "onGames">,
    LessonOptions,
    Partial<Space> {
  /** A folder, searched to any depth, or one file. */
  readonly replays: string;
  readonly out: string;
}

export interface ReplaysReport extends Harvest {
  readonly out: string;
  readonly finished: boolean;
  /** For each file that could not be used, its path and the cause. */
  readonly skipped: readonly string[];
}

const NAMES_SHOWN = 20;
/** Adds to a dataset what the players of a folder's replays seem to have chosen. A game that is there is labelled anew. */
export async function collectReplays(options: ReplaysOptions): Promise<ReplaysReport> {
  const { replays, out, teacher, signal, onGames } = options;
  const subject = await subjectOf(options);
  const lesson = await lessonOf(subject, subject.recipe.opening, options);
  if (lesson.method === "advantage")
    throw new InputError("--replays: hold no probabilities, which --method advantage needs");
  const transcriber = await Transcriber.open(subject.game, lesson);
  transcriber.checkLabels();
  const paths = replayFilesIn(replays);
  if (paths.length === 0) throw new InputError(`${replays}: has no replays in it`);
  const writer = new DatasetWriter(out, subject.task);
  const seen = new Set<string>();
  const players = new Set<string>();
  const isTeacher = (name: string): boolean => name.toLowerCase() === (teacher ?? name).toLowerCase();
  const skipped: string[] = [];
  let harvest: Harvest = { games: 0, keptGames: 0, rows: 0 };
  for (const [index, path] of paths.entries()) {
    await setImmediate();
    if (signal?.aborted) return { out, finished: false, ...harvest, skipped };
    const opened = await openReplay(subject.game, path).catch((error: unknown): null => {
      if (!isErrorOf(InputError, error)) throw error;
      skipped.push(error.message);
      return null;
    });
    if (opened === null || seen.has(opened.id)) continue;
    const { replay } = opened;
    seen.add(opened.id);
    for (const { name } of replay.players) players.add(name);
    const id = opened.id + markOf(options);
    const seats = [...replay.players.keys()].filter((seat) => isTeacher(replay.players[seat].name));
    if (seats.length > 0) writer.add(id, await rowsOf(transcriber, replay, seats, new Random(subject.seed)));
    harvest = withGame(harvest, writer.games.get(id) ?? 0);
    onGames?.({ done: index + 1, total: paths.length, status: `${harvest.rows} rows` });
  }
  if (harvest.games === 0) throw new InputError(`${replays}: has no replay that can be used (${skipped[0]})`);
  if (![...players].some(isTeacher)) {
    const some = [...players].slice(0, NAMES_SHOWN).join(", ");
    throw new InputError(`--teacher: no replay has a player "${teacher}" (there are ${some})`);
  }
  return { out, finished: true, ...harvest, skipped };
}

/** The id goes by content, so that a copy of a game cannot be both trained on and held out. */
async function openReplay(game: Game, path: string): Promise<{ id: string; replay: Replay }> {
  const { replay, document } = await readReplayFile(path, game);
  return { id: `replay-${hashOf(JSON.stringify(document)).slice(0, 16)}`, replay };
}

async function rowsOf(
  transcriber: Transcriber,
  replay: Replay,
  seats: readonly number[],
  random: Random,
): Promise<StoredRows> {
  const { method, maxTurns } = transcriber.lesson;
  const standings = replay.standings();
  const turns: [Excerpt, number][] = [];
  for (const seat of seats) {
    if ((method === "winner" && standings[seat].rank > 1) || !transcriber.isWorthy(replay, seat)) continue;
    const { excerpts } = await transcriber.read(pagesOf(replay, seat, maxTurns), { random });
    for (const excerpt of excerpts) turns.push([excerpt, 1]);
  }
  return Excerpt.tabulate(transcriber.signature, turns);
}

function* pagesOf(replay: Replay, seat: number, maxTurns: number | null): Iterable<Page> {
  for (const { turn, prompt, recordedOrders } of replay.exchanges(seat)) {
    if (turn > (maxTurns ?? turn)) return;
    yield { prompt, orders: (): readonly string[] => recordedOrders };
  }
}

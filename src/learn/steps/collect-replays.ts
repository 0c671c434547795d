import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { setImmediate } from "node:timers/promises";
import { hashOf } from "../../arena/results/fingerprint.js";
import { InputError, isErrorOf } from "../../core/errors.js";
import type { Game } from "../../core/game.js";
import type { Lesson } from "../../core/learning.js";
import type { Message } from "../../core/protocol.js";
import { Random } from "../../core/random.js";
import type { Replay } from "../../core/replay.js";
import { DatasetWriter } from "../../dataset/dataset-writer.js";
import { type Example, examplesOf, isWorthyWinner, tabulate } from "../../dataset/examples.js";
import { blamingFile } from "../../io/files.js";
import { readReplayFile } from "../../replay/replay-file.js";
import { type Harvest, withGame } from "./collection.js";
import { lessonOf } from "./lesson.js";
import type { ArenaOptions } from "./session.js";
import { type StepOptions, type Subject, subjectOf } from "./subject.js";

export interface ReplaysOptions
  extends StepOptions,
    Pick<ArenaOptions, "signal" | "onGames">,
    Partial<Omit<Lesson, "method" | "maxTurns">> {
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

const NO_REPLAY: RegExp = /\.(shard|part|jsonl|log|txt|md|html|notes\.json\.gz)$|(^|[\\/])\./i;

/** Adds to a dataset what the winners of a folder's replays seem to have chosen. */
export async function collectReplays(options: ReplaysOptions): Promise<ReplaysReport> {
  const { replays, out, signal, onGames } = options;
  const subject = await subjectOf(options);
  const lesson = lessonOf(subject.recipe, subject.recipe.opening, { ...options, method: "winner" });
  const paths = filesIn(replays);
  if (paths.length === 0) throw new InputError(`${replays}: has no replays in it`);
  const writer = new DatasetWriter(out, subject.learning.signatureOf(lesson));
  const seen = new Set<string>();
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
    const { id, replay } = opened;
    seen.add(id);
    // One without rows is read again, since the thresholds may be lower now.
    if (!writer.games.get(id))
      writer.add(
        id,
        tabulate(
          subject.learning,
          lesson,
          winnersExamples(subject, lesson, replay),
          new Random(subject.seed),
        ),
      );
    harvest = withGame(harvest, writer.games.get(id) ?? 0);
    onGames?.({ done: index + 1, total: paths.length, status: `${harvest.rows} rows` });
  }
  if (harvest.games === 0) throw new InputError(`${replays}: has no replay that can be used (${skipped[0]})`);
  return { out, finished: true, ...harvest, skipped };
}

/** Where no name is a replay's, the other files are tried, so that the error says what they are. */
function filesIn(folder: string): string[] {
  if (!blamingFile(folder, (): boolean => statSync(folder).isDirectory())) return [folder];
  const names = blamingFile(folder, (): string[] =>
    readdirSync(folder, { recursive: true, encoding: "utf8" }),
  );
  const likely = names.filter((name: string): boolean => !NO_REPLAY.test(name));
  return (likely.length > 0 ? likely : names)
    .sort()
    .map((name: string): string => join(folder, name))
    .filter((path: string): boolean => statSync(path, { throwIfNoEntry: false })?.isFile() === true);
}

/** The id goes by content, so that a copy of a game cannot be both trained on and held out. */
async function openReplay(game: Game, path: string): Promise<{ id: string; replay: Replay }> {
  const { replay, document } = await readReplayFile(path, [game.name]);
  return { id: `replay-${hashOf(JSON.stringify(document)).slice(0, 16)}`, replay };
}

function winnersExamples({ learning }: Subject, lesson: Lesson, replay: Replay): Example[] {
  return [...replay.players.keys()].flatMap((seat: number): Example[] => {
    if (!isWorthyWinner(learning.featsOf(replay, seat), lesson)) return [];
    const turns: Message[] = [];
    for (const { turn, prompt } of replay.exchanges(seat)) if (turn > 0) turns.push(prompt.message());
    return examplesOf(turns, learning.inferChoices(turns, lesson));
  });
}

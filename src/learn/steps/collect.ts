import { mkdirSync, readdirSync, renameSync } from "node:fs";
import { basename, join } from "node:path";
import type { BotSummary } from "../../arena/compare/comparison.js";
import { type Contender, resolveContender } from "../../arena/contender.js";
import type { GameRecord } from "../../arena/results/format.js";
import { playStage, type Run } from "../../arena/run.js";
import { InputError } from "../../core/errors.js";
import type { Game } from "../../core/game.js";
import type { Space } from "../../core/learning.js";
import { shardsIn } from "../../dataset/dataset.js";
import { DatasetWriter } from "../../dataset/dataset-writer.js";
import type { Lesson } from "../../dataset/lesson.js";
import { blamingFile } from "../../io/files.js";
import { writeWhole } from "../../io/whole-file.js";
import { replayOf } from "../../outputs/kinds.js";
import { Outputs } from "../../outputs/outputs.js";
import { Collection, type CollectionOptions, type Harvest } from "./collection.js";
import { checkCounts, type LessonOptions, lessonOf, markOf } from "./lesson.js";
import { type ArenaOptions, Session } from "./session.js";

export interface CollectOptions extends ArenaOptions, LessonOptions, Partial<Space> {
  /** The dataset's folder, new or not. */
  readonly out: string;
  /** A `<bot>` argument for each seat. */
  readonly bots?: readonly string[];
  readonly games?: number;
  /** A folder for the games' replays, from which `collectReplays` can make rows for any task. */
  readonly saveReplays?: string;
  /** Play again the games that an earlier run has saved. */
  readonly fresh?: boolean;
}

export interface CollectReport extends Harvest {
  readonly out: string;
  /** False if the signal stopped it. */
  readonly finished: boolean;
  /** Games taken from an earlier run. */
  readonly resumed: number;
  readonly bots: readonly BotSummary[];
}

export interface CollectionPlan
  extends Pick<CollectOptions, "out" | "fresh" | "teacher" | "coach" | "saveReplays" | "force"> {
  readonly tables: readonly (readonly Contender[])[];
  readonly games: number;
  readonly lesson: Lesson;
  readonly seed: number;
  /** The folder is for these games alone, so rows of other bots move to a folder inside it. */
  readonly isExclusive?: boolean;
}

const REPLAY_NAME: RegExp = /^\d+-[\da-f]{16}$/;

/** Plays games and adds their rows to a dataset. The same call goes on from where it was stopped. */
export function collect(options: CollectOptions): Promise<CollectReport> {
  const { out, fresh, force, coach, saveReplays, bots = [] } = options;
  const play = async (session: Session): Promise<CollectReport> => {
    const { recipe, seed } = session.subject;
    const { games = recipe.opening.games } = options;
    const lesson = await lessonOf(session.subject, recipe.opening, options);
    if (lesson.coach?.source.kind === "command" && options.queue !== undefined)
      throw new InputError(
        "--coach: a queue's workers cannot be checked for a command's files; use --replays",
      );
    const names = bots.length > 0 ? [bots] : recipe.opening.tables;
    const teacher = options.teacher ?? (coach === undefined ? undefined : names[0][0]);
    if (teacher !== undefined && !names.flat().includes(teacher))
      throw new InputError(
        `--teacher: "${teacher}" is not one of the bots (${[...new Set(names.flat())].join(", ")})`,
      );
    const tables = await seatTables(session, names);
    return collectIn(session, {
      out,
      fresh,
      force,
      tables,
      games,
      lesson,
      seed,
      teacher,
      coach,
      saveReplays,
    });
  };
  // Only a game that the referee ends has a replay.
  return Session.during(options, play, {
    maxTurns: saveReplays === undefined ? undefined : (options.maxTurns ?? undefined),
  });
}

/** Resolves each name once, unless it is among the `known`. */
export async function seatTables(
  session: Session,
  tables: readonly (readonly string[])[],
  known: Readonly<Record<string, Contender>> = {},
): Promise<Contender[][]> {
  const bots = new Map(Object.entries(known));
  for (const table of tables) session.checkTable(table.length);
  for (const name of tables.flat()) {
    if (!bots.has(name)) bots.set(name, await resolveContender(session.subject.game.name, name));
  }
  return tables.map((table: readonly string[]): Contender[] =>
    table.map((name: string): Contender => bots.get(name) as Contender),
  );
}

export async function collectIn(session: Session, plan: CollectionPlan): Promise<CollectReport> {
  const { out, fresh, games, lesson, seed } = plan;
  checkCounts({ games });
  const bots = [...new Set(plan.tables.flat())];
  const tables = plan.tables.map((table: readonly Contender[]): number[] =>
    table.map((bot: Contender): number => bots.indexOf(bot)),
  );
  const writer = new DatasetWriter(out, session.subject.task);
  const teacher =
    plan.teacher === undefined ? undefined : bots.findIndex(({ name }) => name === plan.teacher);
  const saveReplay = await replaySaver(session.subject.game, plan);
  const path = join(
    out,
    `games-${session.identify(bots, tables, lesson, seed, teacher, plan.saveReplays)}.jsonl`,
  );
  return session.run(
    bots,
    { path, seed, fresh, mixedBots: bots.length },
    async (run: Run): Promise<CollectReport> => {
      const collection = new Collection({
        seed,
        games,
        bots,
        tables,
        lesson,
        teacher,
        mark: markOf(plan),
        saveReplay,
        folder: out,
        writer,
      });
      const finished = await playStage(run, collection);
      if (finished && plan.isExclusive) setAsideOthers(out, collection.ids);
      return { out, finished, resumed: Math.min(run.meter.resumed, games), ...collection.summary() };
    },
  );
}

/** The names are not known until the games are played, so this claims every file that one of them could replace. */
async function replaySaver(
  game: Game,
  { saveReplays: folder, force }: CollectionPlan,
): Promise<CollectionOptions["saveReplay"]> {
  if (folder === undefined) return undefined;
  const outputs = new Outputs({ force, bots: [], inputs: [] });
  const names = blamingFile(folder, (): string[] => {
    mkdirSync(folder, { recursive: true });
    return readdirSync(folder);
  });
  for (const name of names) {
    if (REPLAY_NAME.test(basename(name, game.replayExtension)))
      await outputs.claim(join(folder, name), replayOf(game));
  }
  return ({ seed, orders }: GameRecord, replay: Uint8Array): void =>
    writeWhole(join(folder, `${seed}-${orders}${game.replayExtension}`), replay);
}

function setAsideOthers(folder: string, games: ReadonlySet<string>): void {
  const aside = join(folder, "other-bots");
  for (const { game, path } of shardsIn(folder)) {
    if (games.has(game)) continue;
    blamingFile(path, (): void => {
      mkdirSync(aside, { recursive: true });
      renameSync(path, join(aside, basename(path)));
    });
  }
}

import { mkdirSync, renameSync } from "node:fs";
import { basename, join } from "node:path";
import type { BotSummary } from "../../arena/compare/comparison.js";
import { type Contender, resolveContender } from "../../arena/contender.js";
import { playStage, type Run } from "../../arena/run.js";
import type { Lesson } from "../../core/learning.js";
import { shardsIn } from "../../dataset/dataset.js";
import { DatasetWriter } from "../../dataset/dataset-writer.js";
import { blamingFile } from "../../io/files.js";
import { Collection, type Harvest } from "./collection.js";
import { checkCounts, lessonOf } from "./lesson.js";
import { type ArenaOptions, Session } from "./session.js";

export interface CollectOptions extends ArenaOptions, Partial<Lesson> {
  /** The dataset's folder, new or not. */
  readonly out: string;
  /** A `<bot>` argument for each seat. */
  readonly bots?: readonly string[];
  readonly games?: number;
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

export interface CollectionPlan extends Pick<CollectOptions, "out" | "fresh"> {
  readonly tables: readonly (readonly Contender[])[];
  readonly games: number;
  readonly lesson: Lesson;
  readonly seed: number;
  /** The folder is for these games alone, so rows of other bots move to a folder inside it. */
  readonly isExclusive?: boolean;
}

/** Plays games and adds their rows to a dataset. The same call goes on from where it was stopped. */
export function collect(options: CollectOptions): Promise<CollectReport> {
  return Session.during(options, async (session: Session): Promise<CollectReport> => {
    const { recipe, seed } = session.subject;
    const { out, fresh, bots = [], games = recipe.opening.games } = options;
    const lesson = lessonOf(recipe, recipe.opening, options);
    const tables = await seatTables(session, bots.length > 0 ? [bots] : recipe.opening.tables);
    return collectIn(session, { out, fresh, tables, games, lesson, seed });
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

export function collectIn(session: Session, plan: CollectionPlan): Promise<CollectReport> {
  const { out, fresh, games, lesson, seed } = plan;
  checkCounts({ games });
  const bots = [...new Set(plan.tables.flat())];
  const tables = plan.tables.map((table: readonly Contender[]): number[] =>
    table.map((bot: Contender): number => bots.indexOf(bot)),
  );
  const writer = new DatasetWriter(out, session.subject.learning.signatureOf(lesson));
  const path = join(out, `games-${session.identify(bots, tables, lesson, seed)}.jsonl`);
  return session.run(
    bots,
    { path, seed, fresh, mixedBots: bots.length },
    async (run: Run): Promise<CollectReport> => {
      const collection = new Collection({ seed, games, bots, tables, lesson, folder: out, writer });
      const finished = await playStage(run, collection);
      if (finished && plan.isExclusive) setAsideOthers(out, collection.ids);
      return { out, finished, resumed: Math.min(run.meter.resumed, games), ...collection.summary() };
    },
  );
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

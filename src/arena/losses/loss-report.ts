import { InputError } from "../../core/errors.js";
import type { Game } from "../../core/game.js";
import { writeWhole } from "../../io/whole-file.js";
import { decodeReplay } from "../../replay/replay-file.js";
import { pagePathOf, writePage } from "../../viewer/write-page.js";
import type { Study } from "../compare/comparison.js";
import { duelIn } from "../compare/schedule.js";
import { lossPathOf } from "../compare/worst-losses.js";
import type { Contender } from "../contender.js";
import type { Played } from "../pool/job.js";
import type { GameRecord } from "../results/format.js";
import type { Fixture, Run } from "../run.js";
import { jobOf } from "../run.js";
import { byResult } from "../statistics/scoring.js";
import type { ChartSummary } from "./charts.js";
import { summariseChart } from "./charts.js";
import type { Course, Duel } from "./course.js";
import type { Sample } from "./sample.js";
import { isLoss, quantile } from "./sample.js";
import type { CauseRow, ScoreRow, Sourced } from "./tables.js";
import { lossesByCause, scoresByLength, scoresBySeat, scoresBySize } from "./tables.js";

/** A lost game of a row's kind, and the turn to look at. */
export interface Example {
  readonly seed: number;
  readonly turn: number;
  readonly replay: string;
  /** The viewer's page, which opens at the turn when `#turn=<turn>` is added. */
  readonly page: string;
}

export type Shown<Row> = Row & { readonly example: Example | null };

/** From the first bot's side. */
export interface LossReport {
  readonly games: number;
  readonly bySize: readonly Shown<ScoreRow>[];
  readonly bySeat: readonly Shown<ScoreRow>[];
  readonly byLength: readonly Shown<ScoreRow>[];
  readonly causes: readonly Shown<CauseRow>[];
  readonly charts: readonly Shown<ChartSummary>[];
}

/** More would narrow the intervals less than it slowed a long run. */
export const MAX_REPORTED_GAMES = 2000;
/** Games between commands seldom go the same way twice, so this many losses are kept as they come. */
const KEPT_LOSSES = 24;

/** Follows a comparison's games, and says how the lost ones were lost. */
export class LossStudy implements Study {
  private readonly run: Run;
  private readonly game: Game;
  private readonly bots: readonly Contender[];
  private readonly records: Map<number, GameRecord> = new Map();
  private readonly replays: Map<number, Uint8Array> = new Map();
  private readonly keptCauses: Set<string | undefined> = new Set();
  private readonly written: Map<number, Omit<Example, "turn">> = new Map();

  constructor(run: Run, game: Game, bots: readonly Contender[]) {
    if (game.film === undefined) throw new InputError(`--report: ${game.title} has no charts`);
    this.run = run;
    this.game = game;
    this.bots = bots;
  }

  wishesFor(index: number, lineup: readonly number[]): Pick<Fixture, "course" | "replay"> {
    const course = duelIn(lineup);
    if (course === null || index >= MAX_REPORTED_GAMES) return {};
    return { course, replay: { loser: course.own, winner: course.rival } };
  }

  consider(record: GameRecord, replay?: Uint8Array): void {
    if (record.index >= MAX_REPORTED_GAMES || !record.lineup.includes(0)) return;
    this.records.set(record.index, record);
    const cause = record.course?.cause;
    if (replay === undefined || (this.replays.size >= KEPT_LOSSES && this.keptCauses.has(cause))) return;
    this.replays.set(record.index, replay);
    this.keptCauses.add(cause);
  }

  async report(): Promise<LossReport> {
    await this.fillCourses();
    const samples = [...this.records.values()].map((record: GameRecord): Sample => {
      const { index, seed: round, lineup, turns, seats } = record;
      const { own, rival } = duelIn(lineup) as Duel;
      return {
        index,
        round,
        seat: own,
        turns,
        points: byResult(seats, own, rival),
        course: record.course as Course,
      };
    });
    const charts = samples[0].course.charts.map(
      (_chart, at): Sourced<ChartSummary> => [summariseChart(samples, at), samples],
    );
    return {
      games: samples.length,
      bySize: await this.show(scoresBySize(samples)),
      bySeat: await this.show(scoresBySeat(samples)),
      byLength: await this.show(scoresByLength(samples)),
      causes: await this.show(lossesByCause(samples)),
      charts: await this.show(charts, ({ parting }: ChartSummary) => parting?.turn),
    };
  }

  /** A game saved without its course is played again. If it then goes another way, it is as good a sample. */
  private async fillCourses(): Promise<void> {
    const missing = [...this.records.values()]
      .filter(({ course }: GameRecord): boolean => course === undefined)
      .reverse();
    if (missing.length > 0) this.run.notify(`playing ${missing.length} saved games again for the report`);
    const work = async (): Promise<void> => {
      for (let record = missing.pop(); record !== undefined; record = missing.pop()) {
        const { outcome, replay } = await this.playAgain(record);
        this.consider({ ...record, ...outcome }, replay);
      }
    };
    await Promise.all(Array.from({ length: this.run.pool.capacity }, work));
  }

  private async show<Row>(
    rows: readonly Sourced<Row>[],
    turnOf?: (row: Row) => number | undefined,
  ): Promise<Shown<Row>[]> {
    const shown: Shown<Row>[] = [];
    for (const [row, samples] of rows) {
      const loss = this.typicalLoss(samples);
      const files =
        loss &&
        (this.written.get(loss.index) ?? (await this.write(this.records.get(loss.index) as GameRecord)));
      const example = loss &&
        files && { ...files, turn: Math.min(turnOf?.(row) ?? loss.course.turn, loss.turns) };
      shown.push({ ...row, example: example ?? null });
    }
    return shown;
  }

  /** The one that went wrong nearest to the median turn, among those whose replay is at hand if any is. */
  private typicalLoss(samples: readonly Sample[]): Sample | undefined {
    const losses = samples.filter(isLoss);
    const usual = quantile(
      losses.map(({ course }) => course.turn),
      0.5,
    );
    const oddness = ({ course }: Sample): number => Math.abs(course.turn - usual);
    losses.sort((one, other) => oddness(one) - oddness(other));
    return losses.find(({ index }: Sample): boolean => this.replays.has(index)) ?? losses[0];
  }

  /** Null if the game has to be played again, and goes another way. */
  private async write(record: GameRecord): Promise<Omit<Example, "turn"> | null> {
    let bytes = this.replays.get(record.index);
    if (bytes === undefined) {
      const { outcome, replay } = await this.playAgain(record);
      if (replay === undefined || outcome.orders !== record.orders) return null;
      bytes = replay;
    }
    const replay = lossPathOf(this.run.results.path, record, this.game);
    const page = pagePathOf(replay);
    writeWhole(replay, bytes);
    // `claimLosses` has passed every name of this form.
    const output = {
      path: page,
      isStream: false,
      write: (content: string | Uint8Array) => writeWhole(page, content),
    };
    writePage(output, await decodeReplay(bytes, replay, this.game), null);
    const files = { seed: record.seed, replay, page };
    this.written.set(record.index, files);
    return files;
  }

  private playAgain({ index, seed, lineup }: GameRecord): Promise<Played> {
    const fixture = { seed, lineup, bots: this.bots, ...this.wishesFor(index, lineup) };
    return this.run.pool.play(jobOf(this.run.conditions, fixture));
  }
}

import { EventEmitter, once } from "node:events";
import type { Lesson } from "../dataset/lesson.js";
import type { BotSource } from "../loader/bot-source.js";
import type { Contender } from "./contender.js";
import { Watch } from "./identity/watch.js";
import type { Duel } from "./losses/course.js";
import type { Meter } from "./meter.js";
import type { Conditions, Job, Played, Pool, ReplayWish } from "./pool/job.js";
import { playUntilScored, seedFor } from "./referee/attempts.js";
import type { GameRecord } from "./results/format.js";
import type { ResultsFile } from "./results/results-file.js";
import type { Seating } from "./rounds.js";

export interface Fixture extends Seating {
  /** What `lineup` counts in. */
  readonly bots: readonly Contender[];
  readonly replay?: ReplayWish;
  readonly course?: Duel;
  readonly lesson?: Lesson;
}

/**
 * A numbered series of games. It hears of them in that order, however they finish, so whatever it
 * concludes is the same on any number of workers and across interruptions.
 */
export interface Stage {
  /** Its number in the results file. */
  readonly number: number;
  readonly games: number;
  /** True once the rest of the games are not needed. */
  readonly isDecided?: boolean;
  /** Null while this game depends on earlier ones that have not been absorbed. */
  fixture(index: number): Fixture | null;
  /** Called before a game is saved, so that what it stores is there for every game that is resumed. */
  keep?(record: GameRecord, played: Played): void;
  absorb(record: GameRecord, replay?: Uint8Array): void;
  /** A few words for the progress bar. */
  status(): string;
}

export interface Run {
  readonly conditions: Conditions;
  readonly pool: Pool;
  readonly results: ResultsFile;
  readonly meter: Meter;
  /** Stops the run, with every finished game saved. */
  readonly signal: AbortSignal;
  onProgress(stage: Stage, absorbed: number): void;
  notify(text: string): void;
}

/** A queue's capacity grows as workers join, which no finished game announces. */
const CAPACITY_CHECK_MS = 500;

export function jobOf(conditions: Conditions, { seed, lineup, bots, replay, course, lesson }: Fixture): Job {
  return {
    ...conditions,
    seed,
    replay,
    course,
    lesson,
    bots: lineup.map((bot: number): BotSource => bots[bot].source),
  };
}

/** Plays whatever the results file lacks of a stage. False if the run was stopped first. */
export function playStage(run: Run, stage: Stage): Promise<boolean> {
  return new Scheduler(run, stage).finish();
}

class Scheduler {
  private readonly run: Run;
  private readonly stage: Stage;
  /** Games that are over, and wait for those before them. */
  private readonly records: Map<number, GameRecord>;
  private readonly replays: Map<number, Uint8Array> = new Map();
  private readonly events: EventEmitter = new EventEmitter();
  private readonly watch: Watch;
  private absorbed: number = 0;
  private nextToStart: number = 0;
  private underWay: number = 0;
  /** Games that are over, and not yet saved. */
  private unsaved: number = 0;
  private isOver: boolean = false;
  private failure: unknown = null;

  constructor(run: Run, stage: Stage) {
    this.run = run;
    this.stage = stage;
    this.watch = new Watch(run.results, run.pool);
    this.records = run.results.takeGames(stage.number);
    run.meter.resumed += this.records.size;
  }

  async finish(): Promise<boolean> {
    const wake = (): unknown => this.events.emit("change");
    const timer = setInterval(wake, CAPACITY_CHECK_MS);
    this.run.signal.addEventListener("abort", wake);
    try {
      for (this.absorbInOrder(); !this.isComplete(); this.absorbInOrder()) {
        if (this.run.signal.aborted) return false;
        if (this.failure === null) this.startGames();
        else if (this.unsaved === 0) throw this.failure;
        await once(this.events, "change");
      }
      return true;
    } finally {
      this.isOver = true;
      clearInterval(timer);
      this.run.signal.removeEventListener("abort", wake);
    }
  }

  private isComplete(): boolean {
    return this.absorbed === this.stage.games || this.stage.isDecided === true;
  }

  private absorbInOrder(): void {
    while (!this.isComplete() && this.records.has(this.absorbed)) {
      const index = this.absorbed++;
      this.stage.absorb(this.records.get(index) as GameRecord, this.replays.get(index));
      this.records.delete(index);
      this.replays.delete(index);
    }
    this.run.onProgress(this.stage, this.absorbed);
  }

  private startGames(): void {
    for (
      ;
      this.underWay < this.run.pool.capacity && this.nextToStart < this.stage.games;
      this.nextToStart++
    ) {
      const index = this.nextToStart;
      if (index < this.absorbed || this.records.has(index)) continue;
      const fixture = this.stage.fixture(index);
      if (fixture === null) return;
      this.play(index, fixture);
    }
  }

  private async play(index: number, fixture: Fixture): Promise<void> {
    try {
      const { job, played } = await this.playInPool(fixture);
      if (!this.isOver) await this.vouch(fixture, played);
      if (!this.isOver) this.save(index, { ...fixture, seed: job.seed }, played);
    } catch (error) {
      this.failure ??= error;
    }
    this.events.emit("change");
  }

  private async vouch({ lineup }: Fixture, played: Played): Promise<void> {
    this.unsaved++;
    try {
      await this.watch.vouch(lineup, played);
    } finally {
      this.unsaved--;
    }
  }

  /** The next game need not wait until this one is vouched for. */
  private async playInPool(fixture: Fixture): Promise<{ job: Job; played: Played }> {
    const { conditions } = this.run;
    const job = jobOf(conditions, { ...fixture, seed: seedFor(conditions.referee, fixture.seed) });
    this.watch.begin(job, fixture.lineup, fixture.bots);
    this.underWay++;
    try {
      return await playUntilScored(this.run, job);
    } finally {
      this.underWay--;
      setImmediate((): unknown => this.events.emit("change"));
    }
  }

  private save(index: number, { seed, lineup }: Fixture, played: Played): void {
    const { outcome, replay } = played;
    const record: GameRecord = { kind: "game", stage: this.stage.number, index, seed, lineup, ...outcome };
    this.stage.keep?.(record, played);
    this.run.results.append(...this.watch.takeNews(), record);
    this.run.meter.notePlayed(this.run.pool.residentBytes);
    this.records.set(index, record);
    if (replay !== undefined) this.replays.set(index, replay);
  }
}

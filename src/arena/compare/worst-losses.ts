import { existsSync, readdirSync, rmSync } from "node:fs";
import { basename, join } from "node:path";
import type { Game } from "../../core/game.js";
import { blamingFile } from "../../io/files.js";
import { writeWhole } from "../../io/whole-file.js";
import { PAGE } from "../../outputs/kinds.js";
import type { Outputs } from "../../outputs/outputs.js";
import { pagePathOf } from "../../viewer/write-page.js";
import type { Contender } from "../contender.js";
import type { Contest } from "../contest.js";
import type { Played, ReplayWish, SeatOutcome } from "../pool/job.js";
import type { GameRecord } from "../results/format.js";
import { besideResults } from "../results/paths.js";
import { jobOf, type Run } from "../run.js";
import { deficitIn } from "./schedule.js";

export interface LossOptions {
  readonly bots: readonly Contender[];
  readonly count: number;
  readonly game: Pick<Game, "replayExtension">;
}

export interface Loss {
  readonly seed: number;
  /** The bots' names in seat order, as `play` takes them. */
  readonly lineup: readonly string[];
  readonly seat: number;
  readonly turns: number;
  readonly ejected: string | null;
  /** Null if the game was not recorded and went another way when it was played again. */
  readonly replay: string | null;
}

/** Recording a run this short costs less than playing its losses again. */
const GAMES_BEFORE_TRIAL = 32;
const LOSS_NAME: RegExp = /^game-\d+-[\da-f]{8}$/;

/** The names are not known until the games are played, so this claims every file that one of them could replace. */
export async function claimLosses(
  outputs: Outputs,
  resultsPath: string,
  { replays }: Contest,
): Promise<void> {
  const folder = besideResults(resultsPath, "-losses");
  if (!existsSync(folder)) return;
  for (const name of blamingFile(folder, (): string[] => readdirSync(folder))) {
    const isPage = name.endsWith(".html") && replays.ending !== ".html";
    if (!LOSS_NAME.test(basename(basename(name, ".html"), replays.ending))) continue;
    await outputs.claim(join(folder, name), isPage ? PAGE : replays.kind);
  }
}

export function lossPathOf(
  resultsPath: string,
  { index, orders }: GameRecord,
  game: LossOptions["game"],
): string {
  return join(
    besideResults(resultsPath, "-losses"),
    `game-${index}-${orders.slice(0, 8)}${game.replayExtension}`,
  );
}

/**
 * Keeps the first bot's worst losses to the second as replays. Games are recorded only until one has been
 * played twice with the same orders; from then on it is cheaper to play the few worst again at the end.
 */
export class WorstLosses {
  needsRecording: boolean;
  private readonly run: Run;
  private readonly options: LossOptions;
  private readonly worst: GameRecord[] = [];
  private gamesUntilTrial: number = GAMES_BEFORE_TRIAL;

  constructor(run: Run, options: LossOptions) {
    this.run = run;
    this.options = options;
    this.needsRecording = options.count > 0;
    // A program in another language is seldom repeatable, and slow beside the recording.
    if (options.bots.some(({ source }: Contender): boolean => source.kind === "command"))
      this.gamesUntilTrial = -1;
  }

  consider(record: GameRecord, replay?: Uint8Array): void {
    const isNew = this.run.meter.played > 0;
    if (this.needsRecording && isNew && --this.gamesUntilTrial === 0) this.testRepeatability(record);
    if (deficitIn(record) <= 0) return;
    this.worst.push(record);
    this.worst.sort(worstFirst);
    for (const dropped of this.worst.splice(this.options.count).map(this.pathOf, this)) {
      // One that has a page is a report's example.
      if (!existsSync(pagePathOf(dropped))) rmSync(dropped, { force: true });
    }
    if (replay !== undefined && this.worst.includes(record)) writeWhole(this.pathOf(record), replay);
  }

  /** Plays again those that have no replay yet. */
  async recordMissing(): Promise<void> {
    // An outside referee shows no orders, by which to know the same game again.
    if (this.run.conditions.referee) return;
    const missing = this.worst.filter((record: GameRecord): boolean => !existsSync(this.pathOf(record)));
    const work = async (): Promise<void> => {
      for (let record = missing.pop(); record !== undefined; record = missing.pop()) {
        const { outcome, replay } = await this.playAgain(record, "always");
        if (replay !== undefined && outcome.orders === record.orders) writeWhole(this.pathOf(record), replay);
      }
    };
    await Promise.all(Array.from({ length: this.run.pool.capacity }, work));
  }

  list(): Loss[] {
    return this.worst.map((record: GameRecord): Loss => {
      const { seed, turns, seats } = record;
      const lineup = record.lineup.map((bot: number): string => this.options.bots[bot].name);
      const seat = record.lineup.indexOf(0);
      const replay = existsSync(this.pathOf(record)) ? this.pathOf(record) : null;
      return { seed, lineup, seat, turns, ejected: seats[seat].ejected, replay };
    });
  }

  private async testRepeatability(record: GameRecord): Promise<void> {
    // Whatever fails here fails the run's own games too, and is reported from there.
    const again = await this.playAgain(record).catch((): null => null);
    this.needsRecording = again?.outcome.orders !== record.orders;
  }

  private playAgain({ seed, lineup }: GameRecord, replay?: ReplayWish): Promise<Played> {
    return this.run.pool.play(jobOf(this.run.conditions, { seed, lineup, bots: this.options.bots, replay }));
  }

  private pathOf(record: GameRecord): string {
    return lossPathOf(this.run.results.path, record, this.options.game);
  }
}

/** Ejections, then the most places behind, then the quickest defeat. */
function worstFirst(one: GameRecord, other: GameRecord): number {
  const [mine, theirs] = [one, other].map(
    ({ seats, lineup }: GameRecord): SeatOutcome => seats[lineup.indexOf(0)],
  );
  return (
    Number(theirs.ejected !== null) - Number(mine.ejected !== null) ||
    deficitIn(other) - deficitIn(one) ||
    mine.turns - theirs.turns
  );
}

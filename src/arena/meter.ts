export interface MemorySample {
  readonly games: number;
  readonly residentMiB: number;
}

/** How the run itself went. Unlike the rest of a report, this differs from one run to the next. */
export interface RunFigures {
  /** Games played by this run, and games taken from the results file. */
  readonly played: number;
  readonly resumed: number;
  /** Runs of an outside referee that gave no result. */
  readonly refereeFailures: number;
  readonly seconds: number;
  readonly gamesPerHour: number;
  /** After 1, 2, 4, 8... games, and after the last. */
  readonly memory: readonly MemorySample[];
}

export class Meter {
  resumed: number = 0;
  played: number = 0;
  refereeFailures: number = 0;
  private readonly startedAt: number = performance.now();
  private readonly samples: MemorySample[] = [];
  private latest: MemorySample | null = null;

  notePlayed(poolBytes: number): void {
    const games = ++this.played;
    this.latest = { games, residentMiB: Math.round((process.memoryUsage.rss() + poolBytes) / 2 ** 20) };
    if (!Number.isInteger(Math.log2(games))) return;
    this.samples.push(this.latest);
    this.latest = null;
  }

  figures(): RunFigures {
    const { played, resumed, refereeFailures, samples, latest } = this;
    const seconds = Math.round(performance.now() - this.startedAt) / 1000;
    const gamesPerHour = played === 0 ? 0 : Math.round((played * 3600) / seconds);
    return {
      played,
      resumed,
      refereeFailures,
      seconds,
      gamesPerHour,
      memory: latest ? [...samples, latest] : [...samples],
    };
  }
}

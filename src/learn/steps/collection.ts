import type { BotSummary } from "../../arena/compare/comparison.js";
import { Conduct } from "../../arena/conduct.js";
import type { Contender } from "../../arena/contender.js";
import type { Played } from "../../arena/pool/job.js";
import type { GameRecord } from "../../arena/results/format.js";
import type { Fixture, Stage } from "../../arena/run.js";
import { placesOf } from "../../arena/statistics/placings.js";
import { InputError } from "../../core/errors.js";
import { mixSeed, Random } from "../../core/random.js";
import type { DatasetWriter } from "../../dataset/dataset-writer.js";
import type { Lesson } from "../../dataset/lesson.js";
import { PackedRows, wordsPerRow } from "../../dataset/rows.js";

export interface CollectionOptions {
  readonly seed: number;
  readonly games: number;
  readonly bots: readonly Contender[];
  /** Line-ups, which count in `bots`. */
  readonly tables: readonly (readonly number[])[];
  readonly lesson: Lesson;
  /** Only this one of the `bots` gives rows. */
  readonly teacher?: number;
  /** Ends each game's id. */
  readonly mark: string;
  readonly saveReplay?: (record: GameRecord, replay: Uint8Array) => void;
  readonly folder: string;
  readonly writer: DatasetWriter;
}

export interface Harvest {
  readonly games: number;
  /** Those that gave rows. */
  readonly keptGames: number;
  readonly rows: number;
}

/** Keeps these maps apart from those on which a comparison with the same seed is played. */
const MAP_SERIES = -1;

/** Games whose rows go into a dataset. Each has a map of its own: a bot would repeat itself from the other seat. */
export class Collection implements Stage {
  readonly number: number = 0;
  readonly games: number;
  /** Its games so far, as the dataset names them. */
  readonly ids: Set<string> = new Set();
  private readonly options: CollectionOptions;
  private readonly conduct: readonly Conduct[];
  private harvest: Harvest = { games: 0, keptGames: 0, rows: 0 };

  constructor(options: CollectionOptions) {
    this.options = options;
    this.games = options.games;
    this.conduct = options.bots.map((): Conduct => new Conduct());
  }

  fixture(index: number): Fixture {
    const { bots, tables, lesson, teacher, saveReplay } = this.options;
    const seed = mixSeed(this.options.seed, MAP_SERIES, index) || 1;
    const lineup = new Random(seed).shuffle([...tables[index % tables.length]]);
    const seats = [...lineup.keys()].filter(
      (seat: number): boolean => lineup[seat] === (teacher ?? lineup[seat]),
    );
    return { seed, lineup, bots, lesson: { ...lesson, seats }, replay: saveReplay && "always" };
  }

  keep(record: GameRecord, { rows, replay }: Played): void {
    const { writer, saveReplay } = this.options;
    if (replay !== undefined) saveReplay?.(record, replay);
    if (rows === undefined) throw new InputError("--queue: a worker sent a game without its rows");
    const count = rows.length / (4 * wordsPerRow(writer.signature));
    const packed = new PackedRows(writer.signature, count);
    new Uint8Array(packed.words.buffer).set(rows);
    writer.add(this.idOf(record), packed.pick(Uint32Array.from(Array(count).keys())));
  }

  absorb(record: GameRecord): void {
    const rows = this.options.writer.games.get(this.idOf(record));
    if (rows === undefined)
      throw new InputError(
        `${this.options.folder}: has lost the shard of seed ${record.seed}; --fresh plays its games again`,
      );
    this.ids.add(this.idOf(record));
    this.harvest = withGame(this.harvest, rows);
    const places = placesOf(record.seats);
    for (const [seat, bot] of record.lineup.entries())
      this.conduct[bot].add(record.seed, seat, record.seats[seat], places[seat]);
  }

  status(): string {
    return `${this.harvest.rows} rows`;
  }

  summary(): Harvest & { readonly bots: readonly BotSummary[] } {
    const bots = this.options.bots.map(
      ({ name }: Contender, bot: number): BotSummary => ({ name, ...this.conduct[bot].report() }),
    );
    return { ...this.harvest, bots };
  }

  /** By what happened, so that a game is never there twice, and no path or release decides its place in training. */
  private idOf({ seed, orders }: GameRecord): string {
    return `${this.options.lesson.method}-${seed}-${orders}${this.options.mark}`;
  }
}

export function withGame({ games, keptGames, rows }: Harvest, gameRows: number): Harvest {
  return { games: games + 1, keptGames: keptGames + Number(gameRows > 0), rows: rows + gameRows };
}

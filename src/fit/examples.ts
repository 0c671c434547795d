import type { Point } from "../core/annotations.js";
import type { Bot } from "../core/bot.js";
import { InputError, messageOf } from "../core/errors.js";
import type { FeatureRows, ForecastReport, RecordedMove } from "../core/forecast.js";
import type { Game } from "../core/game.js";
import type { Message, Prompt } from "../core/protocol.js";
import type { Exchange, Replay } from "../core/replay.js";
import type { Backend } from "../core/tools.js";
import type { BundledSource, ModuleSource } from "../loader/bot-source.js";
import { loadBot } from "../loader/load-bot.js";
import { BotRunner } from "../runtime/bot-runner.js";
import { createTranslator } from "../runtime/read-messages.js";
import { sceneTools } from "../runtime/scene-tools.js";

/** One unit's options in one turn, and the one that it took. */
export interface Example {
  readonly rows: FeatureRows;
  readonly taken: number;
}

/** One opponent's examples, by turn, as the bot saw them from one seat. */
export interface Course {
  readonly player: string;
  readonly turns: Example[][];
}

/** A game, the seats in which the bot may watch it, and those whose moves are wanted. */
export interface Study {
  readonly replay: Replay;
  readonly observers: readonly number[];
  readonly subjects: readonly number[];
}

/** Shows recorded games to a bot, and sets each of its forecasts beside the order that was really given. */
export class Observer {
  /** From the bot's first forecast. */
  subject: Pick<ForecastReport, "model" | "online"> | null = null;
  firstError: string | null = null;
  private readonly game: Game;
  private readonly source: BundledSource | ModuleSource;
  private readonly backend: Backend;

  constructor(game: Game, source: BundledSource | ModuleSource, backend: Backend) {
    this.game = game;
    this.source = source;
    this.backend = source.backend ?? backend;
  }

  async *coursesOf({ replay, observers, subjects }: Study): AsyncGenerator<Course> {
    for (const seat of observers) {
      const others = subjects.filter((other) => other !== seat);
      if (others.length > 0) yield* this.watch(await this.load(), replay, seat, others);
    }
  }

  load(): Promise<Bot> {
    return loadBot(this.game.name, this.source).catch((error: unknown): never => {
      throw new InputError(`${this.source.name}: ${messageOf(error)}`);
    });
  }

  private watch(bot: Bot, replay: Replay, seat: number, others: readonly number[]): Course[] {
    const reports: ForecastReport[] = [];
    const runner = new BotRunner(bot, {
      backend: this.backend,
      parameters: this.source.parameters,
      timeLimits: false,
      onForecast: (report: ForecastReport): void => void reports.push(snapshotOf(report)),
    });
    const newTranslator = (): ((prompt: Prompt) => Message) =>
      createTranslator(this.game.protocol, bot.sdk.protocol);
    const opponents = others.map((other) => ({
      course: { player: replay.players[other].name, turns: [] } as Course,
      exchanges: replay.exchanges(other)[Symbol.iterator]() as Iterator<Exchange, undefined>,
      reader: bot.sdk.createPlayer("replay", sceneTools({})),
      translateTheirs: newTranslator(),
    }));
    const translate = newTranslator();
    const checked = new Set<object>();
    for (const { prompt, turn } of replay.exchanges(seat)) {
      runner.answer(translate(prompt));
      for (const report of reports) {
        if (!checked.has(report.model)) this.checkModel(report);
        checked.add(report.model);
      }
      for (const { course, exchanges, reader, translateTheirs } of opponents) {
        const { value: exchange } = exchanges.next();
        if (exchange === undefined) continue;
        const theirTurn = reader.read(translateTheirs(exchange.prompt));
        if (turn === 0 || reports.length === 0) continue;
        course.turns.push(examplesOf(reports, this.game.movesIn?.(theirTurn, exchange.recordedOrders) ?? []));
      }
      reports.length = 0;
    }
    this.firstError ??= runner.firstError;
    return opponents.map(({ course }) => course);
  }

  private checkModel({ model, online }: ForecastReport): void {
    this.subject ??= { model, online };
    if (model.names.join("\n") !== this.subject.model.names.join("\n"))
      throw new InputError(`${this.source.name} forecasts with more than one move model, and fit takes one`);
  }
}

/** The bot may change its objects later in the turn. */
function snapshotOf(report: ForecastReport): ForecastReport {
  const placeOf = ({ x, y }: Point): Point => ({ x, y });
  return { ...report, unit: placeOf(report.unit), moves: report.moves.map(placeOf) };
}

/** Units go by their places, since not every game has ids or lets the players number each other alike. */
function examplesOf(reports: readonly ForecastReport[], moves: readonly RecordedMove[]): Example[] {
  const keyOf = ({ x, y }: Point): string => `${x} ${y}`;
  const ends = new Map(moves.map(({ from, to }) => [keyOf(from), to]));
  return reports.flatMap(({ unit, moves: options, rows }): Example[] => {
    const end = ends.get(keyOf(unit));
    if (end === undefined) return [];
    const misses = options.map(({ x, y }) => (x - end.x) ** 2 + (y - end.y) ** 2);
    const taken = misses.indexOf(Math.min(...misses));
    if (taken < 0) throw new InputError("a forecast's moves each need an x and a y, for where they end");
    const starts = Int32Array.from(rows.starts);
    const indices = Int32Array.from(rows.indices);
    const values = Float32Array.from(rows.values);
    return [{ rows: { starts, indices, values, factors: rows.factors }, taken }];
  });
}

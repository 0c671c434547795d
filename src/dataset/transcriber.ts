import type { Sdk } from "../core/bot.js";
import { InputError } from "../core/errors.js";
import type { Game } from "../core/game.js";
import type { Sets } from "../core/learning.js";
import type { Match } from "../core/match.js";
import type { Message, Prompt } from "../core/protocol.js";
import type { Random } from "../core/random.js";
import type { Replay } from "../core/replay.js";
import { type Controls, type Environment, NO_LABEL, type Signature, type Task } from "../core/task.js";
import type { Choice } from "../core/tools.js";
import { blameTask, environmentOf } from "../loader/load-task.js";
import { openSeat } from "../match/seats/create-seat.js";
import type { Seat } from "../match/seats/seat.js";
import { sceneTools } from "../runtime/scene-tools.js";
import { Pilot, RowBuffer } from "../runtime/task.js";
import { Excerpt } from "./excerpt.js";
import { type Lesson, taskNamed } from "./lesson.js";

/** What a seat was sent in one turn, and what it did. The set-up exchange is the first. */
export interface Page {
  readonly prompt: Prompt;
  /** In the form of `Game.ordersIn`. Null for the position after its last turn. */
  orders(): readonly string[] | null;
  /** If its bot reported them in the task's actions. */
  readonly choices?: readonly Choice[];
}

export interface Transcript {
  /** By turn. */
  readonly excerpts: readonly Excerpt[];
  /** By turn, if the pages end with a position. */
  readonly rewards: readonly number[];
}

export interface TranscriptOptions {
  /** Without it, no rows are kept. */
  readonly random?: Random;
  /** Asks for rewards, and is the outcome that the last of them is told. */
  readonly outcome?: number | null;
  readonly onTurn?: () => void;
}

/** Only ends the wait for a coach that hangs. */
const PATIENCE_MS = 60_000;

/** Runs a task along the turns that somebody else played. */
export class Transcriber {
  private readonly rows: RowBuffer;

  private constructor(
    readonly game: Game,
    readonly lesson: Lesson,
    private readonly task: Task,
    private readonly environment: Environment,
    private readonly sdk: Sdk,
    private readonly sets?: Sets,
  ) {
    this.rows = new RowBuffer(task, 1);
  }

  static async open(game: Game, lesson: Lesson): Promise<Transcriber> {
    const task = await taskNamed(game, lesson);
    return new Transcriber(
      game,
      lesson,
      task,
      await environmentOf(game),
      await game.sdk(),
      await game.sets?.(),
    );
  }

  get signature(): Signature {
    return this.task;
  }

  /** Whether a seat has built and fought enough for the lesson. */
  isWorthy(game: Match | Replay, seat: number): boolean {
    const { minBuilt, minDamage } = this.lesson;
    const { built = 0, damage = 0 } = this.sets?.featsOf(game, seat) ?? {};
    return built >= minBuilt && damage >= minDamage;
  }

  async read(pages: Iterable<Page>, options: TranscriptOptions): Promise<Transcript> {
    const { game, lesson } = this;
    const source = options.random && lesson.coach?.source;
    const coach = source && (await openSeat(game, source, { timeLimits: false })).seat;
    try {
      return await this.follow(pages, options, coach);
    } catch (error) {
      throw blameTask(lesson.task?.path, error);
    } finally {
      await coach?.close(null);
    }
  }

  private async follow(
    pages: Iterable<Page>,
    { random, outcome, onTurn }: TranscriptOptions,
    coach?: Seat,
  ): Promise<Transcript> {
    const { task, rows } = this;
    const player = this.sdk.createPlayer("learner", sceneTools({}));
    const excerpts: Excerpt[] = [];
    const rewards: number[] = [];
    let pilot: Pilot | null = null;
    for (const page of pages) {
      onTurn?.();
      const orders = page.orders();
      const advice = coach && orders ? await this.ask(coach, page.prompt) : null;
      const message: Message = page.prompt.message();
      const turn = player.read(message);
      if (message.phase === "setup") continue;
      const controls = task.controlsOf(turn);
      if (pilot === null) pilot = new Pilot(task, rows, controls);
      else {
        pilot.controls = controls;
        if (outcome !== undefined) rewards.push(pilot.reward(orders ? null : outcome));
      }
      if (orders === null) break;
      const observation = pilot.observeAlone();
      const actions = new Int8Array(observation.units.length).fill(NO_LABEL);
      const choices = advice ? undefined : page.choices;
      const isKept = random && (choices || this.lesson.method !== "advantage");
      const probabilities = choices && this.enter(choices, actions);
      // Either method may keep something in the task's memory for the next `observe`.
      if (choices) pilot.plan(Uint8Array.from(actions, (action) => Math.max(action, 0)));
      else {
        if (isKept) this.checkLabels();
        this.write(advice ?? orders, controls);
        pilot.label(actions);
      }
      const limit = isKept ? (this.lesson.rowsPerTurn ?? actions.length) : 0;
      excerpts.push(new Excerpt(task, { ...observation, actions }, probabilities, limit, random));
      // An SDK may follow its units from turn to turn by their orders.
      if (choices || advice) this.write(orders, controls);
      controls.submit();
    }
    return { excerpts, rewards };
  }

  checkLabels(): void {
    if (this.task.label !== undefined) return;
    throw new InputError(
      `${this.lesson.task?.path}: has no label(), so it cannot learn from a player's orders`,
    );
  }

  private write(given: readonly string[], { view, orders }: Controls): void {
    orders.fill(0);
    this.environment.readOrders(view, given, orders);
  }

  /** Returns the probabilities, by row. */
  private enter(choices: readonly Choice[], actions: Int8Array): Float32Array {
    const byUnit = new Map(choices.map((choice: Choice): [number, Choice] => [choice.unit, choice]));
    return new Float32Array(actions.length).map((_zero: number, row: number): number => {
      const choice = byUnit.get(this.rows.units[row]);
      actions[row] = choice?.action ?? NO_LABEL;
      return choice?.probability ?? 1;
    });
  }

  private async ask(coach: Seat, prompt: Prompt): Promise<string[]> {
    const { lines, failure } = await coach.ask(prompt, PATIENCE_MS);
    const trouble = failure?.reason ?? coach.warnings()[0];
    if (trouble !== undefined) throw new InputError(`--coach: ${trouble}\n${coach.stderrTail()}`.trim());
    return this.game.ordersIn(lines);
  }
}

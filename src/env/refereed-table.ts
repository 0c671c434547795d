import type { Player, Sdk } from "../core/bot.js";
import { InputError } from "../core/errors.js";
import type { Answer, Match } from "../core/match.js";
import type { Message } from "../core/protocol.js";
import type { Controls, Table, Task } from "../core/task.js";
import type { Backend } from "../core/tools.js";
import type { Seat } from "../match/seats/seat.js";
import { sceneTools } from "../runtime/scene-tools.js";

/** Far above any official limit, so that load cannot change a game. It only ends the wait for a bot that hangs. */
const PATIENCE_MS = 60_000;

/** A game through the referee. A learner's seat is told what a bot would be, and answers as a bot does. */
export class RefereedTable implements Table {
  private readonly match: Match;
  private readonly task: Task;
  /** By seat, each null where the other is not. */
  private readonly bots: readonly (Seat | null)[];
  private readonly learners: readonly (Player<Message, unknown> | null)[];

  /** The first `step` is the set-up exchange. */
  constructor(match: Match, bots: readonly (Seat | null)[], task: Task, sdk: Sdk, backend: Backend) {
    this.match = match;
    this.task = task;
    this.bots = bots;
    this.learners = bots.map((bot) => (bot ? null : sdk.createPlayer("learner", sceneTools({ backend }))));
    this.learners.forEach((learner, seat) => void learner?.read(match.prompt(seat).message()));
  }

  get isOver(): boolean {
    return this.match.isOver;
  }

  isPlaying(seat: number): boolean {
    return this.match.isPlaying(seat);
  }

  controlsOf(seat: number): Controls {
    return this.task.controlsOf(this.learners[seat]?.read(this.match.prompt(seat).message()));
  }

  step(): void | Promise<void> {
    const answers = this.bots.map((_bot, seat) => this.answerOf(seat));
    if (!answers.some((answer) => answer instanceof Promise)) return this.match.step(answers as Answer[]);
    return Promise.all(answers).then((arrived) => this.match.step(arrived));
  }

  ranks(): number[] {
    return this.match.standings().map(({ rank }) => rank);
  }

  /** A bot that cannot start would hand the learner every game. */
  checkStarted(names: readonly string[]): void {
    for (const [seat, { ejected }] of this.match.standings().entries()) {
      if (ejected === null) continue;
      throw new InputError(
        `bot "${names[seat]}" did not start: ${ejected}\n${this.bots[seat]?.stderrTail()}`.trim(),
      );
    }
  }

  warnings(): string[] {
    return this.match.standings().flatMap(({ name, ejected }, seat): string[] => {
      const troubles = [...(ejected ? [`ejected: ${ejected}`] : []), ...(this.bots[seat]?.warnings() ?? [])];
      return troubles.map((trouble) => `${name}: ${trouble}`);
    });
  }

  private answerOf(seat: number): Answer | Promise<Answer> | null {
    const { match } = this;
    if (!match.isPlaying(seat)) return null;
    const lines = this.learners[seat]?.reply();
    if (lines !== undefined) return { lines, milliseconds: 0, failure: null };
    return (this.bots[seat] as Seat).ask(match.prompt(seat), PATIENCE_MS);
  }
}

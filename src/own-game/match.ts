import type { Answer, Match, MatchOptions, Standing } from "../core/match.js";
import type { Prompt } from "../core/protocol.js";
import { mixSeed } from "../core/random.js";
import type { GameDefinition } from "../core/rules.js";
import { type Deed, encodeRecording, type Heading, type TurnRecord } from "./recording.js";
import { Referee } from "./referee.js";
import { messageOfView, ordersIn, timeLimitOf, type ViewMessage, writeMessage } from "./wire.js";

export interface RulesMatchOptions extends Omit<MatchOptions, "map"> {
  readonly map?: string;
  /** The first turns, which are played as recorded whatever the bots answer. */
  readonly script?: readonly TurnRecord[];
}

/** A seat's seed keeps too few bits to give the game's own away. */
const BOT_SEED_SHIFT = 8;

export class RulesMatch implements Match<ViewMessage> {
  readonly referee: Referee;
  /** Empty unless the game is recorded. */
  readonly records: TurnRecord[] = [];
  private readonly definition: GameDefinition;
  private readonly heading: Heading;
  private readonly options: RulesMatchOptions;
  private readonly firstSeed: number;

  constructor(definition: GameDefinition, heading: Heading, options: RulesMatchOptions) {
    this.definition = definition;
    this.heading = heading;
    this.options = options;
    this.firstSeed = options.script?.[0].seed ?? options.seed;
    this.referee = new Referee(definition, { ...options, seats: options.names.length, seed: this.firstSeed });
  }

  get turn(): number {
    return this.referee.turn;
  }

  get isOver(): boolean {
    return this.referee.isOver;
  }

  get timeLimitMs(): number {
    return timeLimitOf(this.definition, this.turn);
  }

  isPlaying(seat: number): boolean {
    return this.referee.sights[seat] !== null;
  }

  prompt(seat: number): Prompt<ViewMessage> {
    const lines = this.referee.sights[seat]?.lines ?? [];
    const seed = mixSeed(this.firstSeed, seat, -1) >>> BOT_SEED_SHIFT;
    const message = messageOfView({ turn: this.turn, seat, players: this.options.names.length, seed, lines });
    return { message: () => ({ ...message, lines: [...lines] }), text: (): string => writeMessage(message) };
  }

  step(answers: readonly (Answer | null)[]): void {
    const { referee, options } = this;
    const { seed, orders: deeds } = options.script?.[this.turn] ?? {
      ...options,
      orders: answers.map(deedOf),
    };
    const orders = referee.play(deeds, seed);
    if (options.record)
      this.records.push({ seed, orders, scores: referee.outcome.scores, state: referee.digest() });
  }

  farewell(): null {
    return null;
  }

  unitCount(seat: number): number {
    return Math.max(0, Math.round(this.referee.outcome.scores[seat]));
  }

  standings(): Standing[] {
    const { referee, options } = this;
    return referee.ranks().map(
      (rank: number, id: number): Standing => ({
        id,
        name: options.names[id],
        rank,
        score: referee.outcome.scores[id],
        ejected: referee.ejections[id]?.reason ?? null,
      }),
    );
  }

  async encodeReplay(): Promise<Uint8Array> {
    const { size, map, maxTurns } = this.options;
    const players = this.standings().map(({ name, rank }: Standing) => ({ name, rank }));
    return encodeRecording({ ...this.heading, size, map, maxTurns, players, turns: this.records });
  }
}

function deedOf(answer: Answer | null): Deed {
  if (answer === null) return null;
  return answer.failure === null ? ordersIn(answer.lines) : { ejected: answer.failure.reason };
}

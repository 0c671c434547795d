import type { Game } from "../core/game.js";
import type { Feats, Learning, Lesson } from "../core/learning.js";
import type { Match } from "../core/match.js";
import type { Message, Prompt } from "../core/protocol.js";
import { Random } from "../core/random.js";
import type { Choice, ChoiceSink } from "../core/tools.js";
import { type Example, examplesOf, isWorthyWinner, learningOf, tabulate } from "./examples.js";
import { PackedRows } from "./rows.js";

interface SeatNotes {
  readonly turns: Message[];
  /** By turn. Empty for a bot that reports none in the lesson's actions. */
  readonly choices: (readonly Choice[] | undefined)[];
}

/** A turn with less advantage than this, as in a game long decided, is not worth its rows. */
const MIN_ADVANTAGE = 0.01;

/** Watches one game, wherever the arena plays it, and turns it into rows. */
export class Notebook {
  private readonly learning: Learning;
  private readonly lesson: Lesson;
  private readonly seats: readonly SeatNotes[];

  static async open(game: Game, lesson: Lesson, seatCount: number): Promise<Notebook> {
    return new Notebook(await learningOf(game), lesson, seatCount);
  }

  private constructor(learning: Learning, lesson: Lesson, seatCount: number) {
    this.learning = learning;
    this.lesson = lesson;
    this.seats = Array.from({ length: seatCount }, (): SeatNotes => ({ turns: [], choices: [] }));
  }

  notePrompt(seat: number, prompt: Prompt): void {
    const message = prompt.message();
    if (message.phase === "turn") this.seats[seat].turns.push(message);
  }

  sinkOf(seat: number): ChoiceSink {
    const notes = this.seats[seat];
    return (actions: string, choices: readonly Choice[]): void => {
      const turn = notes.turns.length - 1;
      if (actions !== this.lesson.actions || turn < 0) return;
      notes.choices[turn] = [...(notes.choices[turn] ?? []), ...choices];
    };
  }

  /** Packed as in a shard. */
  rowsOf(match: Match, seed: number): Uint8Array {
    const { learning, lesson } = this;
    const examples = this.seats.flatMap((notes: SeatNotes, seat: number): Example[] => {
      if (lesson.method === "winner") return this.ofWinner(notes, this.featsOf(match, seat));
      return this.byAdvantage(notes, this.resultOf(match, seat));
    });
    const rows = tabulate(learning, lesson, examples, new Random(seed));
    return new Uint8Array(PackedRows.from(learning.signatureOf(lesson), rows).words.buffer);
  }

  /** In a game that was stopped, the seats still playing rank by their prospects, and above the others. */
  featsOf(match: Match, seat: number): Feats {
    const feats = this.learning.featsOf(match, seat);
    if (match.isOver) return feats;
    const own = this.resultOf(match, seat);
    const ahead = [...this.seats.keys()].filter(
      (other: number): boolean => this.resultOf(match, other) > own,
    );
    return { ...feats, rank: ahead.length + 1 };
  }

  private resultOf(match: Match, seat: number): number {
    if (match.isOver) return this.learning.featsOf(match, seat).rank === 1 ? 1 : -1;
    return match.isPlaying(seat) ? this.learning.prospects(match.prompt(seat).message()) : -1;
  }

  private ofWinner({ turns, choices }: SeatNotes, feats: Feats): Example[] {
    if (!isWorthyWinner(feats, this.lesson)) return [];
    return examplesOf(turns, choices.length > 0 ? choices : this.learning.inferChoices(turns, this.lesson));
  }

  private byAdvantage({ turns, choices }: SeatNotes, result: number): Example[] {
    const prospects = turns.map((message: Message): number => this.learning.prospects(message));
    return examplesOf(turns, choices, advantagesOf(prospects, result)).filter(
      ({ weight }: Example): boolean => Math.abs(weight) >= MIN_ADVANTAGE,
    );
  }
}

/** The share of a change in prospects that is laid to the turn before. It gives a horizon of about 25 turns. */
const CREDIT_DECAY = 0.96;

/**
 * For each turn, how much the prospects rose afterwards, the sooner the more: generalised advantage estimation
 * with the game's own guess as the value. `result` follows the last of `prospects`.
 */
export function advantagesOf(prospects: readonly number[], result: number): number[] {
  const advantages = new Array<number>(prospects.length);
  let later = 0;
  for (let turn = prospects.length - 1; turn >= 0; turn--) {
    later = (prospects[turn + 1] ?? result) - prospects[turn] + CREDIT_DECAY * later;
    advantages[turn] = later;
  }
  return advantages;
}

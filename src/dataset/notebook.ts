import type { Game } from "../core/game.js";
import type { Answer, Match, Standing } from "../core/match.js";
import type { Message, Prompt } from "../core/protocol.js";
import { Random } from "../core/random.js";
import type { Choice, ChoiceSink } from "../core/tools.js";
import { outcomeOf } from "../runtime/task.js";
import { Excerpt } from "./excerpt.js";
import type { Lesson } from "./lesson.js";
import { PackedRows } from "./rows.js";
import { type Page, Transcriber, type Transcript } from "./transcriber.js";

interface Note {
  readonly prompt: Prompt;
  lines: readonly string[];
  choices?: readonly Choice[];
}

export interface Findings {
  /** By seat. In a game that was stopped, those still playing rank by their rewards, and above the others. */
  readonly ranks: readonly number[];
  /** Packed as in a shard. */
  readonly rows: Uint8Array;
}

/** A turn with less advantage than this, as in a game long decided, is not worth its rows. */
const MIN_ADVANTAGE = 0.01;

/** Watches one game, wherever the arena plays it, and turns it into rows. */
export class Notebook {
  private readonly transcriber: Transcriber;
  /** By seat and turn. */
  private readonly notes: readonly Note[][];

  static async open(game: Game, lesson: Lesson, seatCount: number): Promise<Notebook> {
    return new Notebook(await Transcriber.open(game, lesson), seatCount);
  }

  private constructor(transcriber: Transcriber, seatCount: number) {
    this.transcriber = transcriber;
    this.notes = Array.from({ length: seatCount }, (): Note[] => []);
  }

  notePrompt(seat: number, prompt: Prompt): void {
    const message = prompt.message();
    const text = this.transcriber.lesson.coach ? prompt.text() : "";
    // A coach may change the message that it is given.
    const copy = (): Message => (text === "" ? message : structuredClone(message));
    this.notes[seat].push({ prompt: { message: copy, text: (): string => text }, lines: [] });
  }

  noteAnswers(answers: readonly (Answer | null)[]): void {
    for (const [seat, answer] of answers.entries()) {
      const note = this.notes[seat].at(-1) as Note;
      if (answer?.failure === null) note.lines = answer.lines;
      // What a bot did not live to order teaches nothing.
      else if (answer !== null) this.notes[seat].pop();
    }
  }

  sinkOf(seat: number): ChoiceSink {
    return (actions: string, choices: readonly Choice[]): void => {
      const note = this.notes[seat].at(-1);
      if (note === undefined || actions !== this.transcriber.signature.actions.name) return;
      note.choices = [...(note.choices ?? []), ...choices];
    };
  }

  async close(match: Match, seed: number, onTurn: () => void): Promise<Findings> {
    const { transcriber } = this;
    const { method, seats = [...this.notes.keys()] } = transcriber.lesson;
    const random = new Random(seed);
    const official = match.standings().map(({ rank }: Standing): number => rank);
    const isChosen = (seat: number, ranks?: readonly number[]): boolean =>
      seats.includes(seat) &&
      (method === "advantage" || transcriber.isWorthy(match, seat)) &&
      (method !== "winner" || (ranks?.[seat] ?? 1) === 1);
    const transcripts: Transcript[] = [];
    for (const seat of this.notes.keys()) {
      const wantsRows = isChosen(seat, match.isOver ? official : undefined);
      const wantsRewards = !match.isOver || method === "advantage";
      const stopped = match.isPlaying(seat) ? null : -1;
      const outcome = match.isOver ? outcomeOf(official, seat) : stopped;
      const pages = wantsRows || !match.isOver ? this.pagesOf(match, seat, wantsRewards) : [];
      const options = { random: wantsRows ? random : undefined, outcome: wantsRewards ? outcome : undefined };
      transcripts.push(await transcriber.read(pages, { ...options, onTurn }));
    }
    const ranks = match.isOver ? official : ranksByRewards(match, transcripts);
    const turns = transcripts.flatMap(({ excerpts, rewards }: Transcript, seat: number) => {
      const weights = method === "advantage" ? advantagesOf(rewards) : [];
      return (isChosen(seat, ranks) ? excerpts : [])
        .map((excerpt: Excerpt, turn: number): [Excerpt, number] => [excerpt, weights[turn] ?? 1])
        .filter(([, weight]): boolean => Math.abs(weight) >= MIN_ADVANTAGE);
    });
    const { signature } = transcriber;
    const { words } = PackedRows.from(signature, Excerpt.tabulate(signature, turns));
    return { ranks, rows: new Uint8Array(words.buffer) };
  }

  private pagesOf(match: Match, seat: number, withEnd: boolean): Page[] {
    const { game } = this.transcriber;
    const notes = this.notes[seat];
    // The moves of a bot that reports its choices are never guessed at.
    const silence = notes.some(({ choices }: Note): boolean => choices !== undefined) ? [] : undefined;
    const pages = notes.map(
      ({ prompt, lines, choices = silence }: Note): Page => ({
        prompt,
        choices,
        orders: (): string[] => game.ordersIn(lines),
      }),
    );
    return withEnd && pages.length > 1
      ? [...pages, { prompt: match.prompt(seat), orders: () => null }]
      : pages;
  }
}

function ranksByRewards(match: Match, transcripts: readonly Transcript[]): number[] {
  const values = transcripts.map(({ rewards }: Transcript, seat: number): number =>
    match.isPlaying(seat) ? rewards.reduce((sum, reward) => sum + reward, 0) : Number.NEGATIVE_INFINITY,
  );
  // Sums of the same lead along different paths differ in their last bits.
  return values.map((own: number): number => 1 + values.filter((other) => other > own + 1e-9).length);
}

/** The share of a reward that is laid to the turn before. It gives a horizon of about 25 turns. */
const CREDIT_DECAY = 0.96;

/** For each turn, the rewards from then on, the sooner the more. */
export function advantagesOf(rewards: readonly number[]): number[] {
  const advantages = [...rewards];
  for (let turn = rewards.length - 2; turn >= 0; turn--)
    advantages[turn] += CREDIT_DECAY * advantages[turn + 1];
  return advantages;
}

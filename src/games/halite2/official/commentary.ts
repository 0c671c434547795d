import type { Answer } from "../../../core/match.js";
import { printableLines } from "../../../core/text.js";
import type { OfficialSeat } from "../../../match/official/official-seat.js";
import { readName } from "../protocol/judge-reply.js";
import type { Halite2Match } from "../rules/match.js";
import { errorText } from "./error-text.js";

/** What the official program prints without `--quiet`, in its words. */
export class Commentary {
  /** Seats that were ejected for a reply, and whose remaining output is still being gathered. */
  private unquoted: number[] = [];

  constructor(
    private readonly match: Halite2Match,
    private readonly seats: readonly OfficialSeat[],
  ) {}

  open(commands: readonly string[], seed: number): void {
    for (const command of commands) say(command);
    say(`Seed: ${seed} Dimensions: ${this.match.world.width}x${this.match.world.height}`);
    for (const seat of commands.keys()) say(`Init Message sent to player ${seat}.`);
  }

  describeTurn(turn: number, answers: readonly (Answer | null)[]): void {
    this.quoteLastWords();
    if (turn > 0) say(`Turn ${turn}`);
    for (const [seat, answer] of answers.entries()) {
      if (answer === null) continue;
      const error = errorText(this.match, seat, turn, answer);
      if (error !== null) say(error);
      else if (turn === 0) say(`Init Message received from player ${seat}, ${readName(answer.lines)}.`);
      if (error !== null && answer.failure === null) this.unquoted.push(seat);
    }
  }

  quoteLastWords(): void {
    for (const seat of this.unquoted) {
      const { lastWords } = this.seats[seat];
      if (lastWords === "") continue;
      say(`Bot ${seat} was killed.\nHere is the rest of its output (if any):`);
      say(`${lastWords.replace(/\n$/, "")}\n--- End bot output ---`);
    }
    this.unquoted = [];
  }

  close(): void {
    const stats = this.match.stats();
    for (const [seat, { name }] of this.match.entrants.entries()) {
      const { rank, last_frame_alive, total_ship_count, damage_dealt } = stats[seat];
      say(
        `Player #${seat}, ${name}, came in rank #${rank} and was last alive on frame #${last_frame_alive}, ` +
          `producing ${total_ship_count} ships and dealing ${damage_dealt} damage!`,
      );
    }
  }
}

function say(text: string): void {
  process.stdout.write(`${printableLines(text)}\n`);
}

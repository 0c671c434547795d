import type { Answer, Match, Standing } from "../../../core/match.js";
import type { Prompt } from "../../../core/protocol.js";
import type { AntsMessage } from "../protocol/message.js";
import { messageText } from "../protocol/writer.js";
import { replayText } from "../replay/write-replay.js";
import { ranksOf } from "./board.js";
import { isAlive, type Player } from "./pieces.js";
import { Referee } from "./referee.js";
import type { Setup } from "./setup.js";

export function promptOf(message: () => AntsMessage): Prompt<AntsMessage> {
  return { message, text: (): string => messageText(message()) };
}

/** The referee, as shared code sees it. */
export class AntsMatch implements Match<AntsMessage> {
  readonly referee: Referee;

  constructor(setup: Setup) {
    this.referee = new Referee(setup);
  }

  get turn(): number {
    return this.referee.nextTurn;
  }

  get isOver(): boolean {
    return this.referee.ending !== null;
  }

  get timeLimitMs(): number {
    const { settings } = this.referee.setup;
    return this.turn === 0 ? settings.loadTimeMs : settings.turnTimeMs;
  }

  isPlaying(seat: number): boolean {
    return isAlive(this.referee.board.players[seat]);
  }

  prompt(seat: number): Prompt<AntsMessage> {
    return promptOf((): AntsMessage => this.referee.messageFor(seat));
  }

  step(answers: readonly (Answer | null)[]): void {
    this.referee.play(answers);
  }

  farewell(seat: number): Prompt<AntsMessage> | null {
    const message = this.referee.endMessages.get(seat);
    return message === undefined ? null : promptOf((): AntsMessage => structuredClone(message));
  }

  unitCount(seat: number): number {
    return this.referee.board.players[seat].antCount;
  }

  standings(): Standing[] {
    const { board, setup } = this.referee;
    const ranks = ranksOf(board);
    return board.players.map(
      ({ id, ejection }: Player): Standing => ({
        id,
        name: setup.names[id],
        rank: ranks[id] + 1,
        ejected: ejection,
      }),
    );
  }

  async encodeReplay(): Promise<Uint8Array> {
    return new TextEncoder().encode(replayText(this.referee));
  }
}

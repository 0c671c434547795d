import { setTimeout as delay } from "node:timers/promises";
import type { Game } from "../../core/game.js";
import type { Prompt } from "../../core/protocol.js";
import { ProcessSeat } from "../seats/process-seat.js";

const QUIET_MS = 10;
const MAX_DRAIN_MS = 1000;

/** A bot as the official `halite` programs run it: its stderr is part of its output. */
export class OfficialSeat extends ProcessSeat {
  /** What an ejected bot wrote after the reply that ejected it, such as the rest of a stack trace. */
  lastWords: string = "";
  private readonly isEjected: () => boolean;
  private isClosed: boolean = false;

  constructor(game: Game, command: string, isEjected: () => boolean) {
    super(game, command, { mergeStderr: true });
    this.isEjected = isEjected;
  }

  override async close(farewell: Prompt | null): Promise<void> {
    if (!this.isClosed && this.isEjected()) await this.drain();
    this.isClosed = true;
    await super.close(farewell);
  }

  private async drain(): Promise<void> {
    const stopAt = performance.now() + MAX_DRAIN_MS;
    do {
      this.lastWords = this.unreadOutput();
      await delay(QUIET_MS);
    } while (this.unreadOutput() !== this.lastWords && performance.now() < stopAt);
  }
}

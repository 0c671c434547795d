import type { Standing } from "../../../core/match.js";
import type { Difference, Exchange, GameEvent, Replay, ResumeOptions } from "../../../core/replay.js";
import { abandonSquares, copyFrame, type Frame } from "../board.js";
import { type Halite1Message, timeLimitOf } from "../protocol/message.js";
import { nameOfSilentBot, ordersOn } from "../protocol/reply.js";
import { setupPrompt, turnPrompt } from "../rules/prompts.js";
import { eventsOf, standingsOf } from "./outcome.js";
import type { Recording } from "./recording.js";
import { ResumedMatch } from "./resume.js";
import { verifyRecording } from "./verify.js";

type Players = Replay["players"];

export class Halite1Replay implements Replay<Halite1Message> {
  readonly recording: Recording;
  readonly players: Players;
  readonly turnCount: number;

  constructor(recording: Recording) {
    this.recording = recording;
    this.players = recording.names.map((name: string, seat: number): Players[0] => ({ id: seat + 1, name }));
    this.turnCount = recording.moves.length;
  }

  verify(): Difference | null {
    return verifyRecording(this.recording);
  }

  standings(): Standing[] {
    return standingsOf(this.recording);
  }

  events(): Iterable<GameEvent> {
    return eventsOf(this.recording);
  }

  resume(options: ResumeOptions): ResumedMatch {
    return new ResumedMatch(this.recording, options);
  }

  *exchanges(seat: number): Iterable<Exchange<Halite1Message>> {
    const { terrain, frames, moves } = this.recording;
    const id = seat + 1;
    const prompt = setupPrompt({ ...terrain, ...frames[0] }, id);
    yield { turn: 0, prompt, timeLimitMs: timeLimitOf(0), unitCount: 1, recordedOrders: [] };
    for (let turn = 1; turn <= this.turnCount; turn++) {
      const board = { ...terrain, ...(turn === 1 ? this.frameAfterSetup() : frames[turn - 1]) };
      const unitCount = board.owners.filter((owner: number): boolean => owner === id).length;
      if (unitCount === 0) return;
      const recordedOrders = ordersOn(board, moves[turn - 1], id);
      yield { turn, prompt: turnPrompt(board), timeLimitMs: timeLimitOf(turn), unitCount, recordedOrders };
    }
  }

  /** Frame 0 still shows the bots that failed in the set-up; only their names give them away. */
  private frameAfterSetup(): Frame {
    const frame = copyFrame(this.recording.frames[0]);
    for (const { id, name } of this.players) if (name === nameOfSilentBot(id)) abandonSquares(frame, id);
    return frame;
  }
}

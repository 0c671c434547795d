import type { Match, Standing } from "../../../core/match.js";
import type { Difference, Exchange, GameEvent, Replay, ResumeOptions } from "../../../core/replay.js";
import type { AntsMessage } from "../protocol/message.js";
import { eventsIn, standingsIn } from "./events.js";
import { recordedExchanges } from "./exchanges.js";
import { readRecording } from "./read-recording.js";
import { namesIn, type Recording } from "./recording.js";
import { type Footing, footingOf, resume } from "./resume.js";
import { verifyRecording } from "./verify.js";

type Players = Replay["players"];

export class AntsReplay implements Replay<AntsMessage> {
  readonly recording: Recording;
  readonly players: Players;
  readonly turnCount: number;
  private footing: Footing | undefined;

  constructor(recording: Recording) {
    this.recording = recording;
    this.players = namesIn(recording).map((name: string, id: number): Players[number] => ({ id, name }));
    this.turnCount = recording.game_length;
  }

  verify(): Difference | null {
    return verifyRecording(this.recording);
  }

  exchanges(seat: number): Iterable<Exchange<AntsMessage>> {
    return recordedExchanges(this.recording, seat);
  }

  standings(): Standing[] {
    return standingsIn(this.recording);
  }

  events(): Iterable<GameEvent> {
    return eventsIn(this.recording);
  }

  resume(options: ResumeOptions): Match<AntsMessage> {
    this.footing ??= footingOf(this.recording);
    return resume(this.recording, this.footing, options);
  }
}

/** Also true of the file that the official engine writes when it fails, so that the user is told so. */
export function recognises(document: unknown): boolean {
  const { challenge, error, playernames, replaydata } = Object(document);
  return (
    challenge === "ants" ||
    replaydata?.ants !== undefined ||
    (error !== undefined && playernames !== undefined)
  );
}

export function openReplay(document: unknown, text: string = ""): AntsReplay {
  const recording = readRecording(document);
  // JSON.parse has rounded the 64-bit seed, and bots must be shown the very one that they played with.
  const seedDigits = /[{,]\s*"player_seed"\s*:\s*(-?\d+)\s*[,}]/.exec(text)?.[1];
  if (seedDigits !== undefined) recording.replaydata.player_seed = BigInt(seedDigits);
  return new AntsReplay(recording);
}

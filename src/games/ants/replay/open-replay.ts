import type { Difference, Exchange, Replay } from "../../../core/replay.js";
import type { AntsMessage } from "../protocol/message.js";
import { recordedExchanges } from "./exchanges.js";
import { readRecording } from "./read-recording.js";
import { namesIn, type Recording } from "./recording.js";
import { verifyRecording } from "./verify.js";

type Players = Replay["players"];

export class AntsReplay implements Replay<AntsMessage> {
  readonly recording: Recording;
  readonly players: Players;
  readonly turnCount: number;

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

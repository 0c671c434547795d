import type { Difference, Exchange, Replay } from "../../../core/replay.js";
import type { AntsMessage } from "../protocol/message.js";
import { ordersIn } from "../rules/orders.js";
import { firstDifference } from "./differences.js";
import { namesIn, Playback } from "./playback.js";
import { parseRecording, type Recording } from "./recording.js";
import { recordingOf } from "./write-replay.js";

function verify(recording: Recording): Difference | null {
  const playback = new Playback(recording);
  for (const _answers of playback.turns());
  return firstDifference(recording, recordingOf(playback.match.referee));
}

function* exchanges(recording: Recording, seat: number): Generator<Exchange<AntsMessage>> {
  const playback = new Playback(recording);
  const { match } = playback;
  for (const answers of playback.turns()) {
    if (!match.isPlaying(seat)) return;
    yield {
      turn: match.turn,
      prompt: match.prompt(seat),
      timeLimitMs: match.timeLimitMs,
      unitCount: match.unitCount(seat),
      recordedOrders: ordersIn(answers[seat].lines),
    };
  }
}

/** Also true of the file that the official engine writes when it fails, so that the user is told so. */
export function recognises(document: unknown): boolean {
  const { challenge, error, playernames } = Object(document);
  return challenge === "ants" || (error !== undefined && playernames !== undefined);
}

export function openReplay(document: unknown, text: string = ""): Replay<AntsMessage> {
  const recording = parseRecording(document);
  // JSON.parse has rounded the 64-bit seed, and bots must be shown the very one that they played with.
  const seedDigits = /[{,]\s*"player_seed"\s*:\s*(-?\d+)\s*[,}]/.exec(text)?.[1];
  if (seedDigits !== undefined) recording.replaydata.player_seed = BigInt(seedDigits);
  return {
    players: namesIn(recording).map((name: string, id: number): Replay["players"][number] => ({ id, name })),
    turnCount: recording.game_length,
    verify: (): Difference | null => verify(recording),
    exchanges: (seat: number): Iterable<Exchange<AntsMessage>> => exchanges(recording, seat),
  };
}

import type { Difference, Exchange, Replay } from "../../../core/replay.js";
import type { AntsMessage } from "../protocol/message.js";
import { NO_CUTOFF } from "../rules/cutoff.js";
import { ordersIn } from "../rules/orders.js";
import { firstDifference } from "./differences.js";
import { inferCutoff } from "./infer-cutoff.js";
import { namesIn, Playback } from "./playback.js";
import { parseRecording, type Recording } from "./recording.js";
import { recordingOf } from "./write-replay.js";

type Players = Replay["players"];

function differenceIn(recording: Recording, playback: Playback): Difference | null {
  for (const _answers of playback.turns());
  return firstDifference(recording, recordingOf(playback.match.referee));
}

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
    const { recording } = this;
    const difference = differenceIn(recording, new Playback(recording));
    const { cutoff_turn, cutoff_percent } = recording.replaydata;
    if (difference === null || (cutoff_turn ?? cutoff_percent) !== undefined) return difference;
    return differenceIn(recording, new Playback(recording, inferCutoff(recording)));
  }

  *exchanges(seat: number): Generator<Exchange<AntsMessage>> {
    // The recorded length ends the game, whatever cutoff it was played with.
    const playback = new Playback(this.recording, NO_CUTOFF);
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
}

/** Also true of the file that the official engine writes when it fails, so that the user is told so. */
export function recognises(document: unknown): boolean {
  const { challenge, error, playernames } = Object(document);
  return challenge === "ants" || (error !== undefined && playernames !== undefined);
}

export function openReplay(document: unknown, text: string = ""): AntsReplay {
  const recording = parseRecording(document);
  // JSON.parse has rounded the 64-bit seed, and bots must be shown the very one that they played with.
  const seedDigits = /[{,]\s*"player_seed"\s*:\s*(-?\d+)\s*[,}]/.exec(text)?.[1];
  if (seedDigits !== undefined) recording.replaydata.player_seed = BigInt(seedDigits);
  return new AntsReplay(recording);
}

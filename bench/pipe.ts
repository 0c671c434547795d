import { existsSync, readFileSync } from "node:fs";
import { InputError } from "../src/core/errors.js";
import type { Game } from "../src/core/game.js";
import { type Latency, summariseLatency } from "../src/core/latency.js";
import type { Prompt } from "../src/core/protocol.js";
import { ProcessSeat } from "../src/match/seats/process-seat.js";
import type { PipeScene } from "./suite.js";

export interface PipeMeasurement extends Latency {
  readonly game: string;
  readonly scene: string;
  readonly bot: string;
  readonly firstTurnMs: number;
  /** The peak resident size of the bot's process; null where there is no `/proc`. */
  readonly peakMegabytes: number | null;
}

const ANSWER_LIMIT_MS = 60_000;

/** Times a fresh process's turns from the first byte sent to the reply's last byte. */
export async function measurePipe(
  game: Game,
  scene: PipeScene,
  bot: string,
  command: string,
): Promise<PipeMeasurement> {
  const seat = new ProcessSeat(game, command);
  try {
    const times: number[] = [];
    for (const text of scene.messages) {
      // The seat's own clock starts after the write, and would miss what the bot does during it.
      const startedAt = performance.now();
      const { failure } = await seat.ask({ text: (): string => text } as Prompt, ANSWER_LIMIT_MS);
      if (failure !== null)
        throw new InputError(`"${bot}" ${failure.reason}\n${seat.stderrTail()}`.trimEnd());
      times.push(performance.now() - startedAt);
    }
    const turnMs = times.slice(1);
    const peakMegabytes = peakMegabytesBelow(seat.processId);
    return {
      game: game.name,
      scene: scene.name,
      bot,
      firstTurnMs: turnMs[0],
      ...summariseLatency(turnMs),
      peakMegabytes,
    };
  } finally {
    await seat.close(null);
  }
}

/** Sums over the process and its descendants, since the shell may or may not have replaced itself. */
function peakMegabytesBelow(processId: number | undefined): number | null {
  const childrenFile = `/proc/${processId}/task/${processId}/children`;
  if (!existsSync(childrenFile)) return null;
  const status = readFileSync(`/proc/${processId}/status`, "utf8");
  let megabytes = Number(/VmHWM:\s*(\d+)/.exec(status)?.[1] ?? 0) / 1024;
  for (const child of readFileSync(childrenFile, "utf8").match(/\d+/g) ?? []) {
    megabytes += peakMegabytesBelow(Number(child)) ?? 0;
  }
  return megabytes;
}

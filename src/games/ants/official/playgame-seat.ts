import { readFileSync } from "node:fs";
import { setTimeout as delay } from "node:timers/promises";
import type { Game } from "../../../core/game.js";
import type { Answer } from "../../../core/match.js";
import type { Prompt } from "../../../core/protocol.js";
import { ProcessSeat, type ProcessSeatOptions } from "../../../match/seats/process-seat.js";

/** playgame.py looks at its bots this often, and asks whether each is alive before it reads the reply. */
const LOOK_MS = 10;
/** A process that is found asleep this many times running is waiting for its next turn. */
const QUIET_LOOKS = 2;

/** Linux's letter for what a process is doing. Where there is none, a bot is simply watched for longer. */
function stateOf(processId: number | undefined): string | undefined {
  try {
    const stat = readFileSync(`/proc/${processId}/stat`, "latin1");
    return stat[stat.lastIndexOf(")") + 2];
  } catch {
    return undefined;
  }
}

/** A bot as playgame.py runs it. */
export class PlaygameSeat extends ProcessSeat {
  constructor(game: Game, command: string, options: ProcessSeatOptions) {
    // This class does the pausing, for a bot that is stopped at its `go` cannot be seen to exit.
    super({ ...game, pausesBots: false }, command, options);
  }

  override async ask(prompt: Prompt, limitMs: number): Promise<Answer> {
    this.family.signal("SIGCONT");
    const answer = await super.ask(prompt, limitMs);
    const hasCrashed = answer.failure === null && (await this.exitsAtOnce());
    this.family.signal("SIGSTOP");
    return hasCrashed ? { ...answer, failure: { kind: "crash", reason: "exited as it replied" } } : answer;
  }

  override async close(farewell: Prompt | null): Promise<void> {
    // playgame.py reads nothing more, and so the tracebacks with which its starter bots meet the end go unseen.
    this.family.leader.stderr?.removeAllListeners("data");
    if (farewell !== null) this.family.signal("SIGCONT");
    await super.close(farewell);
  }

  private async exitsAtOnce(): Promise<boolean> {
    const { leader } = this.family;
    const stopAt = performance.now() + LOOK_MS;
    let quietLooks = 0;
    while ((leader.exitCode ?? leader.signalCode) === null) {
      const state = stateOf(leader.pid);
      if (state === "Z") break;
      quietLooks = state === "S" ? quietLooks + 1 : 0;
      if (quietLooks === QUIET_LOOKS || performance.now() >= stopAt) return false;
      await delay(1);
    }
    return true;
  }
}

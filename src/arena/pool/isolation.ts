import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import type { Game } from "../../core/game.js";
import { shellQuote } from "../../core/text.js";
import type { BotSource } from "../../referee/bots/bot-source.js";
import type { Job, Played, SeatOutcome } from "./job.js";
import { MEMORY_LIMIT_MIB } from "./memory-limit.js";
import { playJob } from "./play-job.js";

const BOT_SCRIPT: string = fileURLToPath(new URL("isolated-bot.js", import.meta.url));
/** How Node ends when its heap is full. */
const ABORTED = "was ended by SIGABRT";

/**
 * Plays a game whose thread was lost, with each module in a process of its own. Nobody can tell which bot
 * filled a shared heap; here the guilty one fails alone and is ejected, and an innocent game ends as it would have.
 */
export async function playIsolated(game: Game, job: Job): Promise<Played> {
  const folder = mkdtempSync(join(tmpdir(), "halyard-"));
  try {
    const jobFile = join(folder, "job.json");
    writeFileSync(jobFile, JSON.stringify(job));
    const bots = job.bots.map((bot: BotSource, seat: number): BotSource => {
      const words = [
        process.execPath,
        `--max-old-space-size=${MEMORY_LIMIT_MIB}`,
        BOT_SCRIPT,
        jobFile,
        `${seat}`,
      ];
      const command = `ulimit -c 0; exec ${words.map(shellQuote).join(" ")}`;
      return bot.kind === "command" ? bot : { kind: "command", name: bot.name, command };
    });
    const played = await playJob(game, { ...job, bots });
    const seats = played.outcome.seats.map(
      (seat: SeatOutcome, index: number): SeatOutcome =>
        job.bots[index].kind === "command" ? seat : explainAbort(seat),
    );
    return { ...played, outcome: { ...played.outcome, seats } };
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

function explainAbort(seat: SeatOutcome): SeatOutcome {
  if (!seat.ejected?.includes(ABORTED)) return seat;
  const ejected = seat.ejected.replace(ABORTED, `ran out of memory (${MEMORY_LIMIT_MIB} MiB)`);
  return { ...seat, ejected, stderrTail: "", warning: null };
}

import { url as debuggerUrl } from "node:inspector";
import type { Backend } from "../core/tools.js";
import { resolveBot } from "../loader/resolve-bot.js";
import { FIXTURE } from "../outputs/kinds.js";
import type { ForceOption } from "../outputs/outputs.js";
import { Outputs } from "../outputs/outputs.js";
import { type GameOption, readReplayFile } from "../replay/replay-file.js";
import { writeFixture } from "./fixture-file.js";
import type { Rerun } from "./rerun.js";
import { rerun } from "./rerun.js";
import { transcribe } from "./transcript.js";

export interface RerunReplayOptions extends ForceOption, GameOption {
  readonly player: number;
  readonly turn?: number;
  readonly save?: string;
  readonly backend: Backend;
  readonly timeLimits: boolean;
}

/** The JSON of `rerun`. */
export interface RerunReport extends Rerun {
  readonly game: string;
  readonly player: number;
  readonly fixture: string | null;
}

export async function rerunReplay(
  path: string,
  bot: string,
  options: RerunReplayOptions,
): Promise<RerunReport> {
  const { player, turn, save, backend, force } = options;
  const { game, replay } = await readReplayFile(path, options.game);
  const recorded = transcribe(replay, player, turn);
  const source = await resolveBot(game.name, bot);
  if (save !== undefined) {
    const outputs = new Outputs({ force, bots: [source], inputs: [path] });
    writeFixture(await outputs.claim(save, FIXTURE), game.name, player, recorded);
  }
  const result = await rerun(game, source, recorded, {
    backend,
    timeLimits: options.timeLimits && debuggerUrl() === undefined,
    beforeTurn: (coming: number): void => {
      if (coming === turn) pauseBeforeChosenTurn();
    },
  });
  return { game: game.name, player, fixture: save ?? null, ...result };
}

function pauseBeforeChosenTurn(): void {
  // The bot is about to see the turn that you asked for. Set breakpoints in its source, then resume.
  // biome-ignore lint/suspicious/noDebugger: the pause is the feature, and it does nothing without a debugger.
  debugger;
}

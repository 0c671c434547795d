import { format } from "node:util";
import { InputError, isErrorOf, messageOf } from "../core/errors.js";
import type { Game } from "../core/game.js";
import type { Answer } from "../core/match.js";
import { divertOutput } from "../runtime/output-guard.js";
import type { BotSource, BundledSource, ModuleSource } from "./bots/bot-source.js";
import { loadBot } from "./bots/load-bot.js";
import { ExitTrap } from "./exit-trap.js";
import { ModuleSeat, type ModuleSeatOptions } from "./module-seat.js";
import { ProcessSeat } from "./process-seat.js";
import { keepTail, type Seat } from "./seat.js";

export interface NamedSeat {
  readonly name: string;
  /** Starts a child process only when called, so that a bad argument elsewhere starts none. */
  open(): Seat;
}

/** Far more than importing a bot takes, and short enough to wait for when one hangs. */
export const IMPORT_LIMIT_MS = 10_000;

/** Loads a bot for one game. A module that fails while it is imported becomes a seat that is ejected at once. */
export async function prepareSeat(
  game: Game,
  source: BotSource,
  options: ModuleSeatOptions,
): Promise<NamedSeat> {
  if (source.kind !== "command") return prepareModuleSeat(game, source, options);
  const open = (): Seat => new ProcessSeat(game, source.command, { onStderr: options.log });
  return { name: source.name, open };
}

async function prepareModuleSeat(
  game: Game,
  source: BundledSource | ModuleSource,
  options: ModuleSeatOptions,
): Promise<NamedSeat> {
  let tail = "";
  const log = (text: string): void => {
    tail = keepTail(tail, text);
    options.log?.(text);
  };
  const exitTrap = new ExitTrap();
  const releaseExit = exitTrap.set();
  const restoreOutput = divertOutput(log);
  try {
    const bot = await loadBot(game.name, source, options.timeLimits === false ? undefined : IMPORT_LIMIT_MS);
    const seat = new ModuleSeat(bot, {
      ...options,
      backend: source.backend ?? options.backend,
      parameters: source.parameters,
    });
    return { name: bot.name, open: (): Seat => seat };
  } catch (error) {
    if (isErrorOf(InputError, error)) throw error;
    log(`${format(error)}\n`);
    const reason = exitTrap.reason ?? `failed on import: ${messageOf(error)}`;
    return { name: source.name, open: (): Seat => failedSeat(reason, tail) };
  } finally {
    restoreOutput();
    releaseExit();
  }
}

function failedSeat(reason: string, tail: string): Seat {
  return {
    thinksAlone: true,
    ask: (): Answer => ({ lines: [], milliseconds: 0, failure: { kind: "crash", reason } }),
    close: (): void => {},
    stderrTail: (): string => tail,
    warnings: (): string[] => [],
  };
}

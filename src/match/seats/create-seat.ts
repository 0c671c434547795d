import type { Game } from "../../core/game.js";
import type { BotSource, BundledSource, ModuleSource } from "../../loader/bot-source.js";
import { loadBot } from "../../loader/load-bot.js";
import { TURN_TIME_VARIABLE } from "../../runtime/countdown.js";
import type { Loaded } from "./module-host.js";
import { type ModuleProcessOptions, ModuleProcessSeat } from "./module-process-seat.js";
import { ModuleSeat } from "./module-seat.js";
import { ProcessSeat } from "./process-seat.js";
import { type Seat, startingLate } from "./seat.js";

export interface NamedSeat {
  readonly name: string;
  readonly seat: Seat;
}

export type SeatOptions = ModuleProcessOptions;

/** Starts a bot for one game. Rejects for bad input, never for the bot's behaviour. The caller closes the seat. */
export async function openSeat(game: Game, source: BotSource, options: SeatOptions): Promise<NamedSeat> {
  if (source.kind === "bundled") return openOnThisThread(game, source, options);
  if (source.kind === "module") return openInOwnProcess(game.name, source, options);
  const { log, fairClock, turnTimeMs } = options;
  const env = { [TURN_TIME_VARIABLE]: turnTimeMs?.toString() };
  const start = (): Seat => new ProcessSeat(game, source.command, { onStderr: log, fairClock, env });
  return { name: source.name, seat: startingLate(start) };
}

export async function openInOwnProcess(
  game: string,
  source: BundledSource | ModuleSource,
  options: SeatOptions,
): Promise<{ readonly name: string; readonly seat: ModuleProcessSeat; readonly loaded: Loaded }> {
  const seat = new ModuleProcessSeat({ ...options, backend: source.backend ?? options.backend });
  try {
    const loaded = await seat.load(game, source);
    return { name: "name" in loaded ? loaded.name : source.name, seat, loaded };
  } catch (error) {
    seat.close();
    throw error;
  }
}

/** For a bot that is trusted, or under a debugger. Whatever it throws while it is imported is thrown from here. */
export async function openOnThisThread(
  game: Game,
  source: BundledSource | ModuleSource,
  options: SeatOptions,
): Promise<NamedSeat> {
  const bot = await loadBot(game.name, source);
  const backend = source.backend ?? options.backend;
  return {
    name: bot.name,
    seat: new ModuleSeat(bot, {
      ...options,
      gameProtocol: game.protocol,
      backend,
      parameters: source.parameters,
    }),
  };
}

import { existsSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, resolve } from "node:path";
import { split } from "shlex";
import { shellQuote } from "../../../core/text.js";
import { blamingFile } from "../../../io/files.js";

export interface BotCommand {
  /** Null when no word names a file. */
  readonly name: string | null;
  readonly cwd?: string;
  /** Quoted, so that the shell which starts it expands nothing. */
  readonly line: string;
}

/** A bot runs in the folder of the last file that its command names, and is called after that file. */
export function parseBotCommand(command: string): BotCommand {
  const words = blamingFile(command, (): string[] => split(command));
  const lineOf = (): string => `exec ${words.map(shellQuote).join(" ")}`;
  const index = words.findLastIndex((word: string): boolean => existsSync(word));
  if (index < 0) return { name: null, line: lineOf() };
  const file = words[index];
  const cwd = dirname(realpathSync(file));
  // A word that only happens to match a file here must reach the bot unchanged.
  const isProgram = index === 0 && statSync(file).isFile();
  if (isProgram || resolve(cwd, file) !== resolve(file)) words[index] = resolve(file);
  return { name: basename(file), cwd, line: lineOf() };
}

/** `--fill` repeats the last bot, and `--position` then moves the first. */
export function seatBots(bots: readonly BotCommand[], seatCount: number, position: number): BotCommand[] {
  const seated = [...Array(seatCount).keys()].map(
    (seat: number): BotCommand => bots[Math.min(seat, bots.length - 1)],
  );
  if (position > 0 && position <= seatCount) seated.splice(position, 0, seated.shift() as BotCommand);
  return seated;
}

import { existsSync, realpathSync } from "node:fs";
import { delimiter, isAbsolute, join, resolve } from "node:path";
import { type Command, Option } from "commander";
import { packageRoot } from "../../backend/package-root.js";
import { InputError } from "../../core/errors.js";
import { printable, shellQuote } from "../../core/text.js";
import { print, printJson } from "../../io/terminal.js";
import { gameNames, loadGame } from "../../loader/games.js";
import type { ProjectOptions } from "../../scaffold/project-files.js";
import { planGameProject, planProject } from "../../scaffold/project-files.js";
import { writeProject } from "../../scaffold/write-project.js";
import type { Flags } from "../shared/options.js";
import { jsonOption } from "../shared/options.js";

/** The JSON of `new`. */
interface NewReport {
  readonly game: string;
  readonly folder: string;
  readonly files: readonly string[];
  /** Shell commands, in order, that play the first game. */
  readonly commands: readonly string[];
}

const NEW_GAME = "game";

export function define(command: Command): void {
  command
    .argument(
      "<game>",
      `${gameNames().join(", ")} for a bot; or the word "${NEW_GAME}" for a game of your own`,
    )
    .argument("<dir>", "the project's folder; it may exist, but no file in it is replaced")
    .option("--kernel", "add a kernel of your own, in AssemblyScript")
    .addOption(
      new Option("--from <bot>", "start from the source of a bundled bot, such as champion").conflicts(
        "kernel",
      ),
    )
    .addOption(jsonOption())
    .action(async (gameName: string, folder: string, flags: Flags<ProjectOptions>): Promise<void> => {
      const chosen = gameName.toLowerCase() === NEW_GAME ? null : await loadGame(gameName);
      const game = chosen?.name ?? "./game.ts";
      if (folder === "") throw new InputError('<dir>: is empty; write "." for the current folder');
      const project = chosen === null ? planGameProject(flags) : planProject(chosen, flags);
      const files = writeProject(folder, project);
      const play = [...thisProgram(), ...project.firstGame].map(shellQuote).join(" ");
      const report: NewReport = { game, folder, files, commands: [...enter(folder), play] };
      if (flags.json) printJson(report);
      else printReport(report);
    });
}

function enter(folder: string): string[] {
  if (resolve(folder) === process.cwd()) return [];
  return [`cd ${shellQuote(isAbsolute(folder) || !/^[-+]/.test(folder) ? folder : `./${folder}`)}`];
}

/** Never `npx halyard`, which before an install would fetch a stranger's package of that name. */
function thisProgram(): string[] {
  const main = join(packageRoot, "dist", "src", "cli", "main.js");
  const onPath = (process.env.PATH ?? "")
    .split(delimiter)
    // npm and npx add these for one command only.
    .filter((folder: string): boolean => isAbsolute(folder) && !folder.includes("node_modules"))
    .map((folder: string): string => join(folder, "halyard"))
    .find(existsSync);
  return onPath !== undefined && realpathSync(onPath) === main ? ["halyard"] : ["node", main];
}

function printReport({ game, folder, files, commands }: NewReport): void {
  const indented = (line: string): string => `  ${printable(line)}`;
  print(`Made a project for ${game} in ${printable(folder)}:\n${files.map(indented).join("\n")}`);
  print(`\nPlay it now, then open game.html:\n${commands.map(indented).join("\n")}`);
  print("\nFor its test and for types in your editor:\n  npm install\n  npm test");
}

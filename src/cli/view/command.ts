import type { Command } from "commander";
import { printable } from "../../core/text.js";
import { print, printJson } from "../../io/terminal.js";
import type { ViewOptions } from "../../viewer/view.js";
import { view } from "../../viewer/view.js";
import { notify } from "../shared/attendance.js";
import type { Flags } from "../shared/options.js";
import { forceOption, gameOption, jsonOption } from "../shared/options.js";

export function define(command: Command): void {
  command
    .argument("<replay>", "a replay of any game, compressed or not")
    .option("--out <file>", "where to write the page (default: <replay>.html)")
    .addOption(gameOption())
    .addOption(forceOption())
    .addOption(jsonOption())
    .action(async (replay: string, flags: Flags<ViewOptions>): Promise<void> => {
      const report = await view(replay, { ...flags, notify });
      if (flags.json) printJson(report);
      else print(printable(report.page));
    });
}

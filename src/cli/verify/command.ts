import type { Command } from "commander";
import type { Accident } from "../../core/replay.js";
import { printable } from "../../core/text.js";
import { print, printError, printJson } from "../../io/terminal.js";
import type { Verdict } from "../../replay/verify-file.js";
import { verifyFile } from "../../replay/verify-file.js";
import { gameOption, jsonOption } from "../shared/options.js";

export function define(command: Command): void {
  command
    .argument("<replay...>", "replay files of any game, compressed or not")
    .addOption(gameOption())
    .addOption(jsonOption())
    .action(async (files: string[], flags: { json?: boolean; game?: string }): Promise<void> => {
      const replays: Verdict[] = [];
      for (const file of files) {
        const verdict = await verifyFile(file, flags.game);
        replays.push(verdict);
        if (verdict.error !== null) printError(printable(`halyard: ${verdict.error}`));
        else if (!flags.json) print(printable(describe(verdict)));
      }
      const ok = replays.every((verdict: Verdict): boolean => verdict.ok);
      if (flags.json) printJson({ ok, replays });
      if (!ok) process.exitCode = replays.some((verdict: Verdict): boolean => verdict.error !== null) ? 2 : 1;
    });
}

function describe({ file, game, turns, difference, accidents }: Verdict): string {
  if (difference === null) {
    const forgiven = `agrees but for accidents of the engine's build: ${accidents.map(nameAccident).join(", ")}`;
    return `ok       ${file} (${game}, ${turns} turns): ${accidents.length === 0 ? "exact" : forgiven}`;
  }
  const { turn, subject, recorded, computed, likelyCause } = difference;
  const cause = likelyCause === undefined ? "" : `; the likely cause is ${likelyCause}`;
  return `differs  ${file}: turn ${turn}, ${subject}: recorded ${recorded}, computed ${computed}${cause}`;
}

function nameAccident({ name, firstTurn, turns }: Accident): string {
  return `${name} (${turns === 1 ? "turn" : `${turns} turns from turn`} ${firstTurn})`;
}

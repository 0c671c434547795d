import type { Command } from "commander";
import { InputError, isErrorOf } from "../../core/errors.js";
import type { GameRegistry } from "../../core/game.js";
import type { Difference } from "../../core/replay.js";
import { printable } from "../../core/text.js";
import { blamingFile } from "../../referee/files.js";
import { readReplayFile } from "../../referee/replay-file.js";
import { jsonOption } from "../options.js";
import { print, printError, printJson } from "../output.js";

interface Verdict {
  readonly file: string;
  readonly ok: boolean;
  readonly game: string | null;
  readonly turns: number | null;
  readonly difference: Difference | null;
  /** Why the file could not be read. */
  readonly error: string | null;
}

export function define(command: Command, registry: GameRegistry): void {
  command
    .argument("<replay...>", "replay files of any game, compressed or not")
    .addOption(jsonOption())
    .action(async (files: string[], flags: { json?: boolean }): Promise<void> => {
      const replays: Verdict[] = [];
      for (const file of files) {
        const verdict = await verifyFile(file, registry);
        replays.push(verdict);
        if (verdict.error !== null) printError(printable(`halyard: ${verdict.error}`));
        else if (!flags.json) print(printable(describe(verdict)));
      }
      const ok = replays.every((verdict: Verdict): boolean => verdict.ok);
      if (flags.json) printJson({ ok, replays });
      if (!ok) process.exitCode = replays.some((verdict: Verdict): boolean => verdict.error !== null) ? 2 : 1;
    });
}

async function verifyFile(file: string, registry: GameRegistry): Promise<Verdict> {
  try {
    const { game, replay } = await readReplayFile(file, registry);
    const difference = blamingFile(file, (): Difference | null => replay.verify());
    return {
      file,
      ok: difference === null,
      game: game.name,
      turns: replay.turnCount,
      difference,
      error: null,
    };
  } catch (error) {
    if (!isErrorOf(InputError, error)) throw error;
    return { file, ok: false, game: null, turns: null, difference: null, error: error.message };
  }
}

function describe({ file, game, turns, difference }: Verdict): string {
  if (difference === null) return `ok       ${file} (${game}, ${turns} turns)`;
  const { turn, subject, recorded, computed } = difference;
  return `differs  ${file}: turn ${turn}, ${subject}: recorded ${recorded}, computed ${computed}`;
}

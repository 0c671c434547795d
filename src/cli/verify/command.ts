import type { Command } from "commander";
import { InputError, isErrorOf } from "../../core/errors.js";
import type { GameRegistry } from "../../core/game.js";
import type { Accident, Difference } from "../../core/replay.js";
import { printable } from "../../core/text.js";
import { blamingFile } from "../../io/files.js";
import { print, printError, printJson } from "../../io/terminal.js";
import { readReplayFile } from "../../replay/replay-file.js";
import { jsonOption } from "../shared/options.js";

interface Verdict {
  readonly file: string;
  readonly ok: boolean;
  /** "agrees" is exact but for `accidents`, and passes too. */
  readonly result: "exact" | "agrees" | "differs" | "unreadable";
  readonly game: string | null;
  readonly turns: number | null;
  readonly difference: Difference | null;
  readonly accidents: readonly Accident[];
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
    const accidents = replay.accidents?.() ?? [];
    const passed = accidents.length === 0 ? "exact" : "agrees";
    return {
      file,
      ok: difference === null,
      result: difference === null ? passed : "differs",
      game: game.name,
      turns: replay.turnCount,
      difference,
      accidents,
      error: null,
    };
  } catch (error) {
    if (!isErrorOf(InputError, error)) throw error;
    const unknown = { game: null, turns: null, difference: null, accidents: [] };
    return { file, ok: false, result: "unreadable", ...unknown, error: error.message };
  }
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

import { InputError, isErrorOf } from "../core/errors.js";
import type { Accident, Difference } from "../core/replay.js";
import { blamingFile } from "../io/files.js";
import { readReplayFile } from "./replay-file.js";

export interface Verdict {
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

export async function verifyFile(file: string, expected?: string): Promise<Verdict> {
  try {
    const { game, replay } = await readReplayFile(file, expected);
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

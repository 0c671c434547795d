import { statSync } from "node:fs";
import { resolve } from "node:path";
import type { Contender } from "../../arena/contender.js";
import type { Inspection } from "../../arena/pool/job.js";
import { InputError } from "../../core/errors.js";
import type { Game } from "../../core/game.js";
import { prepareOutput } from "../../referee/files.js";
import { prepareOutputApartFrom } from "../../referee/protect-inputs.js";
import type { RunFlags } from "./flags.js";
import { openLocalPool } from "./machine.js";

/** Refuses a seat count, size or map that the game cannot play, before anything is started or written. */
export function checkTable(game: Game, seats: number, { size, map }: RunFlags): void {
  game.createMatch({ names: Array(seats).fill("bot"), seed: 1, size, map, record: false });
}

/** Loads each module once, which refuses one for another game or with a wrong parameter. Null for a command. */
export async function inspectBots(game: Game, bots: readonly Contender[]): Promise<(Inspection | null)[]> {
  const pool = openLocalPool(1);
  const inspections: (Inspection | null)[] = [];
  try {
    for (const { source: bot } of bots) {
      inspections.push(bot.kind === "command" ? null : await pool.inspect({ game: game.name, bot }));
    }
    return inspections;
  } finally {
    await pool.close();
  }
}

/** Finds a bad path before the games are played, and one that would replace the map or a module's source. */
export async function checkOutputs(
  resultsPath: string,
  outputs: readonly string[],
  bots: readonly Contender[],
  { map }: RunFlags,
): Promise<void> {
  const taken = new Set([resolve(resultsPath)]);
  for (const path of outputs) {
    if (taken.has(resolve(path))) throw new InputError(`${path}: is named for two different outputs`);
    taken.add(resolve(path));
    prepareOutput(path);
    // A pipe or a device holds nothing to lose.
    if (!statSync(path, { throwIfNoEntry: false })?.isFile()) continue;
    for (const { source } of bots) await prepareOutputApartFrom(path, source, map ? [map.path] : []);
  }
}

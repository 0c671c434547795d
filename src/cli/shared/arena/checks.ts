import type { Contender } from "../../../arena/contender.js";
import type { Inspection } from "../../../arena/pool/job.js";
import type { Game } from "../../../core/game.js";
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

import { type SceneSettings, sceneTools } from "../../../runtime/scene-tools.js";
import { CONTEST_SETTINGS, type Settings, type Sightings } from "../protocol/message.js";
import { AntsPlayer } from "./player.js";
import type { Turn } from "./turn.js";
import type { MyAnt } from "./types.js";

/** A bot fits this, and so lends the scene its parameters and ant state. */
export interface SceneOptions<Parameter extends string, State> extends SceneSettings<Parameter> {
  readonly antState?: (ant: MyAnt) => State;
  /** The contest's by default. */
  readonly settings?: Partial<Omit<Settings, "rows" | "cols">>;
}

/**
 * Turn 1 of a game, for tests. The rows use a map file's characters: `.` land, `%` water, `*` food,
 * `a` to `j` ants, `0` to `9` hills, `A` to `J` an ant on its hill. We are `a`, `0` and `A`.
 * Everything drawn is known to the bot, in sight or not.
 */
export function createTurn<Parameter extends string = never, State = unknown>(
  rows: readonly string[],
  options: SceneOptions<Parameter, State> = {},
): Turn<Parameter, State> {
  const settings = { ...CONTEST_SETTINGS, playerSeed: 0n, ...options.settings };
  const tools = sceneTools(options, { setupMs: settings.loadTimeMs, turnMs: settings.turnTimeMs });
  const player = new AntsPlayer(tools, options.antState, true);
  const size = { rows: rows.length, cols: rows[0]?.length ?? 0 };
  player.read({ phase: "setup", ...settings, ...size });
  return player.read({ phase: "turn", turn: 1, ...sightingsIn(rows) });
}

export function sightingsIn(rows: readonly string[]): Sightings {
  const seen: Sightings = { water: [], hills: [], ants: [], food: [], dead: [] };
  for (const [row, line] of rows.entries()) {
    if (line.length !== rows[0].length) {
      throw new RangeError(`row ${row} has ${line.length} squares, but row 0 has ${rows[0].length}`);
    }
    for (const [col, mark] of [...line].entries()) {
      if (!/[.%*0-9a-jA-J]/.test(mark)) throw new RangeError(`row ${row} has the unknown mark "${mark}"`);
      const owner = Number.parseInt(mark, 20) % 10;
      if (mark === "%") seen.water.push({ row, col });
      if (mark === "*") seen.food.push({ row, col });
      if (/[0-9A-J]/.test(mark)) seen.hills.push({ row, col, owner });
      if (/[a-j]/i.test(mark)) seen.ants.push({ row, col, owner });
    }
  }
  return seen;
}

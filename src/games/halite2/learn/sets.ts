import type { Feats, Sets } from "../../../core/learning.js";
import type { Match } from "../../../core/match.js";
import type { Replay } from "../../../core/replay.js";
import type { Halite2Replay } from "../replay/open-replay.js";
import { Halite2Match } from "../rules/match.js";
import { fleetTask } from "./fleet-task.js";
import { presets } from "./presets.js";
import { spaceOf } from "./spaces.js";

export const sets: Sets = {
  player: "learned",
  baselines: ["rule=8", "rule=9"],
  presets,
  taskOf: fleetTask,
  spaceOf,
  featsOf,
};

function featsOf(game: Match | Replay, seat: number): Feats {
  const stats = game instanceof Halite2Match ? game.stats() : (game as Halite2Replay).recording.stats;
  return { built: stats[seat].total_ship_count, damage: stats[seat].damage_dealt };
}

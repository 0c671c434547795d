import type { Feats, Learning, Observation, Space } from "../../../core/learning.js";
import type { Match } from "../../../core/match.js";
import type { Replay } from "../../../core/replay.js";
import type { Choice } from "../../../core/tools.js";
import { sceneTools } from "../../../runtime/scene-tools.js";
import type { Halite2Message } from "../protocol/message.js";
import type { Halite2Replay } from "../replay/open-replay.js";
import { Halite2Match } from "../rules/match.js";
import type { Ship } from "../sdk/bodies.js";
import { MAX_HEALTH } from "../sdk/constants.js";
import { Turn } from "../sdk/turn.js";
import { inferChoices } from "./infer-choices.js";
import { presets } from "./presets.js";
import { signatureOf, spaceOf } from "./spaces.js";
import { FleetSurvey } from "./survey.js";

/** Twice the strongest rival's worth gives prospects of about 0.75. */
const DECISIVENESS = 3;

export const learning: Learning<Halite2Message> = {
  player: "learned",
  baselines: ["untrained=1", "rule=8", "rule=9"],
  presets,
  signatureOf,
  spaceOf,
  observe,
  inferChoices: (turns: readonly Halite2Message[], space: Space): Choice[][] =>
    inferChoices(turns.map(turnOf), space),
  prospects,
  featsOf,
};

function turnOf(message: Halite2Message): Turn<string> {
  return new Turn(sceneTools({}), message, 1);
}

function observe(message: Halite2Message, units: readonly number[], space: Space): Observation {
  const turn = turnOf(message);
  const ships = units.map((id: number): Ship => turn.shipById(id) as Ship);
  return new FleetSurvey(turn, space, ships);
}

/** Docking earns nothing until it builds a ship: against a rush it is what loses the game. */
function prospects({ ships, playerId, playerCount }: Halite2Message): number {
  const worths = new Array<number>(playerCount).fill(0);
  for (const { owner, health } of ships) worths[owner] += (1 + health / MAX_HEALTH) / 2;
  const [own] = worths.splice(playerId, 1);
  const rival = Math.max(0, ...worths);
  return Math.tanh((DECISIVENESS * (own - rival)) / (own + rival || 1));
}

function featsOf(game: Match<Halite2Message> | Replay<Halite2Message>, seat: number): Feats {
  const stats = game instanceof Halite2Match ? game.stats() : (game as Halite2Replay).recording.stats;
  const { rank, total_ship_count: built, damage_dealt: damage } = stats[seat];
  return { rank, built, damage };
}

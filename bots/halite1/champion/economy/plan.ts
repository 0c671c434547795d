import type { Board } from "../board.js";
import type { ChampionTurn } from "../parameters.js";
import { gather } from "./gather.js";
import { fillGaps, march } from "./march.js";
import { type Plan, priceLand } from "./prices.js";
import type { Stance } from "./stance.js";

export function planEconomy(turn: ChampionTurn, board: Board, stance: Stance): Plan {
  const prices = priceLand(turn, board, stance);
  const plan = { ...prices, steps: new Uint8Array(board.area), isClaimed: new Uint8Array(board.area) };
  gather(turn.parameters, board, plan);
  march(turn.parameters, board, plan, stance.ripeness);
  fillGaps(board, plan, stance);
  return plan;
}

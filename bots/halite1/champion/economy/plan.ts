import type { Board } from "../board.js";
import type { ChampionTurn } from "../parameters.js";
import { gather } from "./gather.js";
import { fillGaps, march } from "./march.js";
import type { Policy } from "./policy.js";
import { type Plan, priceLand } from "./prices.js";

export function planEconomy(turn: ChampionTurn, board: Board, policy: Policy): Plan {
  const prices = priceLand(turn, board, policy);
  const plan = { ...prices, steps: new Uint8Array(board.area), isClaimed: new Uint8Array(board.area) };
  gather(turn.parameters, board, plan);
  march(turn.parameters, board, plan, policy.ripeness);
  fillGaps(board, plan, policy);
  return plan;
}

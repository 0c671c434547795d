import { type Expansion, NEUTRAL } from "halyard/halite1";
import type { ChampionTurn } from "./parameters.js";
import type { Situation } from "./strategy/strategist.js";

const MARK = 0.35;

export function sketch(
  { draw, squares, width }: ChampionTurn,
  plan: Expansion,
  { closed, exposed }: Situation,
): void {
  draw.heat(
    plan.potential.map((price: number): number => Math.exp(-price)),
    width,
    { layer: "pull" },
  );
  for (const square of exposed) draw.circle(squares[square], MARK, { layer: "fronts" });
  for (const square of squares) {
    if (closed[square.index] && square.owner === NEUTRAL)
      draw.circle(square, MARK, { layer: "walls", color: "white" });
    if (plan.isClaimed[square.index] && square.isMine) draw.note(square, "gathering", { layer: "plan" });
  }
}

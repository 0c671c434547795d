import { defineBot } from "halyard/halite1";
import { Board } from "./board.js";
import { fight } from "./combat/fight.js";
import { Forecaster } from "./combat/forecaster.js";
import { planEconomy } from "./economy/plan.js";
import { Opening } from "./opening/opening.js";
import { type ChampionTurn, parameters } from "./parameters.js";
import { sketch } from "./sketch.js";
import { Strategist } from "./strategy/strategist.js";

interface Memory {
  readonly board: Board;
  readonly forecaster: Forecaster;
  readonly opening: Opening;
  readonly strategist: Strategist;
}

export default defineBot({
  name: "champion",
  parameters,
  rehearse: true,
  setup(turn: ChampionTurn): Memory {
    const board = new Board(turn);
    const strategist = new Strategist(turn, board);
    return { board, strategist, forecaster: new Forecaster(turn), opening: new Opening(turn) };
  },
  play(turn: ChampionTurn, { board, forecaster, opening, strategist }: Memory): void {
    board.read(turn);
    const situation = strategist.assess(turn, board);
    const plan = planEconomy(turn, board, opening.steer(turn, board, situation.policy));
    fight(turn, board, plan, situation, forecaster.forecast(turn, board));
    forecaster.remember(turn, board);
    if (turn.draw.enabled) sketch(turn, plan, situation);
  },
});

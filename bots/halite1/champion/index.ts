import { searchToClock } from "halyard";
import { defineBot } from "halyard/halite1";
import { Board } from "./board.js";
import { Forecaster } from "./combat/forecaster.js";
import { Side } from "./combat/side.js";
import { Opening } from "./opening/opening.js";
import { type ChampionTurn, parameters } from "./parameters.js";
import { sketch } from "./sketch.js";
import { keepReserve } from "./strategy/reserve.js";
import { Strategist } from "./strategy/strategist.js";

/** The limit of `turn.fight`. */
const MOST_SWEEPS = 100_000;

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
    return { board, strategist, forecaster: new Forecaster(strategist), opening: new Opening(turn, board) };
  },
  play(turn: ChampionTurn, { board, forecaster, opening, strategist }: Memory): void {
    const { sweeps: budget, clock: share } = turn.parameters;
    board.read(turn);
    if (opening.play(turn, board)) return;
    const situation = strategist.assess(turn, board);
    const plan = turn.expand(opening.steer(turn, situation));
    const closed = keepReserve(turn, plan, situation.reserve, situation.closed);
    const side = new Side(turn, board, plan, { ...situation, closed });
    forecaster.learn(board);
    searchToClock(turn, { share, budget, maxBudget: MOST_SWEEPS }, (sweeps) =>
      side.fight(forecaster.forecast(side, sweeps), sweeps),
    );
    forecaster.remember(turn, board);
    if (turn.draw.enabled) sketch(turn, plan, situation);
  },
});

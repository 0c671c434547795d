import { defineBot, FleetModel, FleetSurvey } from "halyard/halite2";
import { explore, type Whims } from "./explore.js";
import document from "./model.json" with { type: "json" };
import { type LearnedTurn, parameters } from "./parameters.js";
import { RULES } from "./rules.js";

interface Memory {
  readonly model: FleetModel;
  readonly whims: Whims;
}

/** Read on import, so that a misfit is refused before a game starts. `learned+model=<file>` plays another. */
const TRAINED: FleetModel = FleetModel.from(document);

export default defineBot({
  name: "learned",
  parameters,
  rehearse: true,
  setup({ parameters: { untrained } }: LearnedTurn): Memory {
    return { model: untrained > 0 ? TRAINED.untrained(untrained) : TRAINED, whims: new Map() };
  },
  play(turn: LearnedTurn, { model, whims }: Memory): void {
    const { rule, exploration } = turn.parameters;
    if (rule > 0) {
      RULES[rule - 1](turn);
      return;
    }
    const survey = new FleetSurvey(turn, model.space);
    if (exploration > 0) explore(turn, survey, model.probabilities(turn, survey), whims);
    else survey.follow(model.best(turn, survey));
  },
});

import { defineBot, FleetModel, type Turn } from "halyard/halite2";
import { fleetTask } from "halyard/halite2/env";
import { playTask } from "halyard/model";
import model from "./model.json" with { type: "json" };
import { RULES } from "./rules.js";

/** Read on import, so that a misfit is refused before a game starts. `learned+model=<file>` plays another. */
const player = playTask({ name: "learned", task: fleetTask(FleetModel.from(model).space), model });

export default defineBot({
  ...player,
  parameters: {
    ...player.parameters,
    redrawChance: { value: 0.15, min: 0, max: 1 },
    /** A baseline: above 0, the number of a fixed rule that plays in place of the model. */
    rule: { value: 0, min: 0, max: RULES.length, integer: true },
  },
  play(turn: Turn<string>, memory: Parameters<typeof player.play>[1]): void {
    const { rule } = turn.parameters;
    if (rule > 0) RULES[rule - 1](turn);
    else player.play(turn, memory);
  },
});

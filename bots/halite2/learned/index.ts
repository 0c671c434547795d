import { defineBot, FleetModel, type Turn } from "halyard/halite2";
import { type Agent, fleetTask, type Halite2Task, type Rule } from "halyard/halite2/env";
import { playTask, type TaskMemory } from "halyard/model";
import model from "./model.json" with { type: "json" };
import { RULES } from "./rules.js";
import ownTask from "./task.js";

type Memory = TaskMemory<Turn<string>> & {
  /** For the rules of the bot's own task, whichever task the model is for. */
  readonly ruleAgent: Agent<Turn<string>>;
};

/** `learned+model=<file>` plays another model, which may be for one of the kit's sets. A misfit is refused on import. */
const isOwn: boolean = model.features?.name === ownTask.features.name;
const task: Halite2Task = isOwn ? ownTask : fleetTask(FleetModel.from(model).space);
const player = playTask({ name: "learned", task, model });

/** Numbered after `RULES`. */
const OWN_RULES: readonly Rule[] = Object.values(ownTask.rules ?? {});

function follow(turn: Turn<string>, agent: Agent<Turn<string>>, rule: Rule): void {
  const { width } = ownTask.features;
  const { features, masks } = agent.observe(turn);
  agent.act(masks.map((mask, row) => rule(features.subarray(row * width, (row + 1) * width), mask)));
}

export default defineBot({
  ...player,
  parameters: {
    ...player.parameters,
    // The own task lists its options anew in each turn, so a draw that was kept would mean another.
    redrawChance: { value: isOwn ? 1 : 0.15, min: 0, max: 1 },
    /** A baseline: above 0, the number of a fixed rule that plays in place of the model. */
    rule: { value: 0, min: 0, max: RULES.length + OWN_RULES.length, integer: true },
  },
  setup: (turn: Turn<string>): Memory => ({
    ...(player.setup?.(turn) as TaskMemory<Turn<string>>),
    ruleAgent: ownTask.createAgent(),
  }),
  play(turn: Turn<string>, memory: Memory): void {
    const { rule } = turn.parameters;
    if (rule === 0) player.play(turn, memory);
    else if (rule <= RULES.length) RULES[rule - 1](turn);
    else follow(turn, memory.ruleAgent, OWN_RULES[rule - RULES.length - 1]);
  },
});

import type { BotDefinition } from "../core/bot.js";
import type { ParameterTable } from "../core/parameters.js";
import type { Agent, Observation, Rule, Task } from "../core/task.js";
import type { Tools } from "../core/tools.js";
import { loadModel, untrainedPolicy } from "./load-model.js";
import type { Policy } from "./policy.js";
import { isAllowed } from "./signature.js";

export interface PlayTaskOptions<Turn> {
  readonly name: string;
  readonly task: Task<Turn>;
  /** The JSON of a model file. One made for another task is refused by name. */
  readonly model: unknown;
}

export interface TaskMemory<Turn> {
  readonly agent: Agent<Turn>;
  readonly policy: Policy;
  /** By unit, a random handicap for each action. */
  readonly whims: Map<number, Float64Array>;
}

/** What `defineBot` needs to play a model of a task, or one of its baselines. */
export function playTask<Turn extends Tools<string>>({
  name,
  task,
  model,
}: PlayTaskOptions<Turn>): BotDefinition<Turn, string, TaskMemory<Turn>> {
  const trained = loadModel(model, task);
  const rules = Object.values(task.rules ?? {});
  const parameters: ParameterTable = {
    /** Above 0, actions are drawn by the model's chances, with this share of the chance spread evenly. */
    exploration: { value: 0, min: 0, max: 1 },
    /** A low chance keeps an unsure model from dithering, but policy gradient takes each choice for a fresh draw. */
    redrawChance: { value: 1, min: 0, max: 1 },
    untrained: { value: 0, min: 0, max: 1000, integer: true },
    ...(rules.length > 0 && { rule: { value: 0, min: 0, max: rules.length, integer: true } }),
  };
  return {
    name,
    parameters,
    rehearse: true,
    setup: ({ parameters: { untrained } }: Turn): TaskMemory<Turn> => ({
      agent: task.createAgent(),
      policy: untrained > 0 ? untrainedPolicy(model, untrained) : trained,
      whims: new Map(),
    }),
    play(turn: Turn, memory: TaskMemory<Turn>): void {
      const { agent, policy } = memory;
      const { rule, exploration } = turn.parameters;
      const rows = agent.observe(turn);
      if (rule > 0) agent.act(follow(rules[rule - 1], rows, task.features.width));
      else if (exploration > 0) explore(turn, rows, memory);
      else agent.act(policy.best(turn, rows.features, rows.masks));
    },
  };
}

export function follow(rule: Rule, { features, masks }: Observation, width: number): number[] {
  return Array.from(masks, (mask, row) => rule(features.subarray(row * width, (row + 1) * width), mask));
}

/** Draws each unit's action by the model's chances, and tends to stay with it until the unit draws again. */
function explore<Turn extends Tools<string>>(
  turn: Turn,
  { features, masks, units }: Observation,
  { agent, policy, whims }: TaskMemory<Turn>,
): void {
  const { exploration } = turn.parameters;
  const chances = policy.probabilities(turn, features, masks);
  const count = chances.length / units.length;
  const actions = new Uint8Array(units.length);
  const probabilities = new Float64Array(units.length);
  for (let row = 0; row < units.length; row++) {
    let allowed = 0;
    for (let action = 0; action < count; action++) allowed += Number(isAllowed(masks[row], action));
    const whim = whimOf(turn, units[row], count, whims);
    let best = -1;
    for (let action = 0; action < count; action++) {
      const chance = (1 - exploration) * chances[row * count + action] + exploration / allowed;
      if (!isAllowed(masks[row], action) || chance / whim[action] <= best) continue;
      best = chance / whim[action];
      actions[row] = action;
      probabilities[row] = Math.min(chance, 1);
    }
  }
  agent.act(actions, probabilities);
}

/** With exponential handicaps, each action comes first exactly as often as its chance says. */
function whimOf(
  { random, parameters }: Tools<string>,
  unit: number,
  count: number,
  whims: Map<number, Float64Array>,
): Float64Array {
  const kept = whims.get(unit);
  if (kept !== undefined && !random.chance(parameters.redrawChance)) return kept;
  const whim = kept ?? new Float64Array(count);
  for (let action = 0; action < count; action++) whim[action] = -Math.log(1 - random.next());
  whims.set(unit, whim);
  return whim;
}

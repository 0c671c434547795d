import { existsSync, realpathSync } from "node:fs";
import { join } from "node:path";
import { hashOf } from "../../arena/results/fingerprint.js";
import { InputError } from "../../core/errors.js";
import type { Phase, Recipe } from "../../core/learning.js";
import { blamingFile, readText } from "../../io/files.js";
import { writeWhole } from "../../io/whole-file.js";
import { randomModel } from "../../network/model.js";
import { makeModelDocument } from "../../network/model-document.js";
import { readModel, writeModel } from "../../network/model-file.js";
import { parseSignature } from "../../network/signature.js";
import { checkFormat } from "../../network/stored-values.js";
import { MODEL } from "../../outputs/kinds.js";
import { Outputs } from "../../outputs/outputs.js";
import { completeSettings } from "../training/settings.js";
import { checkRecipe } from "./check-recipe.js";
import { playerOf } from "./players.js";
import { playRound, type RoundPlan, type RoundReport } from "./round.js";
import { type ArenaOptions, Session } from "./session.js";
import { overridden, type Subject } from "./subject.js";

export interface LoopOptions
  extends ArenaOptions,
    Pick<RoundPlan, "onProgress">,
    Partial<Omit<Recipe, "opening" | "practice">> {
  /** The folder for the games, the candidates and `model.json`, the best so far. */
  readonly out: string;
  /** A model file to improve, in place of the opening round. */
  readonly start?: string;
  /** The `<bot>` of each seat in the games that the opening imitates. */
  readonly bots?: readonly string[];
  /** For each collection of either phase. */
  readonly games?: number;
  /** Stops the games of each collection here, and judges them by who is ahead. */
  readonly maxTurns?: number;
  /** For each round after the opening. */
  readonly steps?: number;
  readonly opening?: Partial<Phase>;
  readonly practice?: Partial<Phase>;
  readonly onRound?: (report: RoundReport) => void;
}

export interface LoopReport {
  readonly model: string;
  readonly finished: boolean;
  readonly rounds: readonly RoundReport[];
}

const VERSION = 1;
const MAX_PLAN_BYTES: number = 2 ** 20;

/** Collects, trains and compares, round after round. The same call goes on from where it was stopped. */
export async function loop(options: LoopOptions): Promise<LoopReport> {
  const started = options.start === undefined ? undefined : readModel(options.start);
  const playRounds = async (session: Session): Promise<LoopReport> => {
    const { out, onRound, onProgress, force } = options;
    const recipe = recipeOf(session.subject, options);
    const { task, name, seed } = session.subject;
    const { hidden } = completeSettings(recipe.opening.training);
    const first = started ?? randomModel(parseSignature(task), hidden, seed);
    const { rounds: roundCount, trialGames, ...course } = recipe;
    await checkRecipe(session, recipe);
    const start = hashOf(JSON.stringify(makeModelDocument(first)));
    const model = join(out, "model.json");
    let holder = join(out, "start.json");
    const outputs = new Outputs({ force, bots: [], inputs: [options.start, name.task?.path] });
    await outputs.claim(model, MODEL);
    // A loop may start from its own copy, which it then has no need to write.
    const isCopied =
      existsSync(holder) &&
      options.start !== undefined &&
      realpathSync(holder) === realpathSync(options.start);
    if (!isCopied) await outputs.claim(holder, MODEL);
    claimFolder(out, {
      seed,
      ...course,
      trialGames,
      start,
      conditions: session.identifyConditions(),
    });

    const player = await playerOf(session.subject);
    // With nothing to imitate by, it practises from the start.
    let isTrained = started !== undefined || task.label === undefined;
    if (!isCopied) writeModel(holder, first);
    if (!existsSync(model)) writeModel(model, first);
    const rounds: RoundReport[] = [];
    for (let round = 1; round <= roundCount; round++) {
      const phase = isTrained ? recipe.practice : recipe.opening;
      const folder = join(out, `round-${round}`);
      const plan = {
        ...recipe,
        round,
        folder,
        player,
        phase,
        holder,
        buildsOnHolder: isTrained,
        onProgress,
        force,
      };
      const report: RoundReport | null = await session.unlessStopped(playRound(session, plan));
      if (report === null) return { model, finished: false, rounds };
      if (report.promoted) {
        holder = report.candidate;
        isTrained = true;
        // While it retraces rounds that are over, the file already holds a later model.
        if (!existsSync(join(out, `round-${round + 1}`))) writeModel(model, readModel(holder));
      }
      rounds.push(report);
      onRound?.(report);
    }
    return { model, finished: true, rounds };
  };
  const given = started && { signature: started, title: `${options.start}: the model` };
  return Session.during(options, playRounds, { given });
}

function recipeOf({ recipe }: Subject, options: LoopOptions): Recipe {
  const { games, steps, maxTurns, bots = [] } = options;
  const tables = bots.length > 0 ? [bots] : undefined;
  const opening = overridden(recipe.opening, { games, maxTurns, tables, ...options.opening });
  const practice = overridden(recipe.practice, { games, steps, maxTurns, ...options.practice });
  return overridden(recipe, { ...options, opening, practice });
}

/** Finished steps are trusted, so a folder serves only the loop that began it. */
function claimFolder(folder: string, plan: Readonly<Record<string, unknown>>): void {
  const path = join(folder, "loop.json");
  if (!existsSync(path)) {
    if (existsSync(join(folder, "model.json")))
      throw new InputError(`${folder}: has a model.json that no loop made; give --out another folder`);
    writeWhole(path, `${JSON.stringify({ format: "halyard-loop", version: VERSION, ...plan }, null, 2)}\n`);
  }
  const text = readText(path, MAX_PLAN_BYTES);
  blamingFile(path, (): void => {
    const saved = JSON.parse(text);
    checkFormat(saved, "loop", VERSION);
    for (const [name, value] of Object.entries(plan)) {
      if (JSON.stringify(saved[name]) !== JSON.stringify(value))
        throw new InputError(`is from a loop that differs in its ${name}; give --out another folder`);
    }
  });
}

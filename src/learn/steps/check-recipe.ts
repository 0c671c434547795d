import * as v from "valibot";
import { LEARNER, type Recipe } from "../../core/learning.js";
import { checkShape } from "../../io/check-shape.js";
import { resolveBot } from "../../loader/resolve-bot.js";
import { chance } from "../ranges.js";
import { completeSettings } from "../training/settings.js";
import { checkCounts, lessonOf } from "./lesson.js";
import type { Session } from "./session.js";

const shares: v.GenericSchema<Record<string, number>> = v.record(v.string(), chance);

/** A fault found in a later round would have cost the earlier ones, and left a folder that refuses the cure. */
export async function checkRecipe(session: Session, recipe: Recipe): Promise<void> {
  const { rounds, trialGames, exploration, redrawChance } = recipe;
  checkCounts({ rounds, trialGames });
  checkShape(shares, { exploration, redrawChance });
  for (const phase of [recipe.opening, recipe.practice]) {
    const { games, steps, tables, finalRateShare, training } = phase;
    checkCounts({ games, steps, tables: tables.length });
    checkShape(shares, { finalRateShare });
    await lessonOf(session.subject, phase);
    const { learningRate } = completeSettings(training);
    completeSettings({ learningRate: learningRate * finalRateShare });
    for (const table of tables) session.checkTable(table.length);
    for (const bot of new Set(tables.flat()))
      if (bot !== LEARNER) await resolveBot(session.subject.game.name, bot);
  }
}

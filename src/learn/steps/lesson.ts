import * as v from "valibot";
import { resolveContender } from "../../arena/contender.js";
import { hashOf } from "../../arena/results/fingerprint.js";
import { InputError } from "../../core/errors.js";
import { METHODS, type Phase, type Selection } from "../../core/learning.js";
import type { Lesson } from "../../dataset/lesson.js";
import { checkShape } from "../../io/check-shape.js";
import { atLeast } from "../ranges.js";
import { overridden, type Subject } from "./subject.js";

export interface LessonOptions extends Partial<Selection> {
  /** Only this player's seats give rows: one of the bots, or a name in the replays. The method is then `all` by default. */
  readonly teacher?: string;
  /** A `<bot>` that is shown the turns, and whose orders are imitated in place of those that were played. */
  readonly coach?: string;
}

const schema: v.GenericSchema<Selection> = v.object({
  method: v.picklist(METHODS),
  minBuilt: atLeast(0),
  minDamage: atLeast(0),
  rowsPerTurn: v.nullable(atLeast(1)),
  maxTurns: v.nullable(atLeast(1)),
});

export async function lessonOf(
  { game, name }: Subject,
  phase: Phase,
  given: LessonOptions = {},
): Promise<Lesson> {
  const method = (given.teacher ?? given.coach) === undefined ? phase.method : "all";
  const selection = checkShape(schema, overridden<Selection>({ ...phase, method }, given));
  if (selection.minBuilt + selection.minDamage > 0 && game.sets === undefined)
    throw new InputError(`${game.title} keeps no count for --min-built and --min-damage`);
  if (given.coach === undefined) return { ...name, ...selection };
  if (selection.method === "advantage")
    throw new InputError("--coach: its orders have no outcome to be weighted by");
  return { ...name, ...selection, coach: await resolveContender(game.name, given.coach) };
}

/** Ends the ids of games, so that one teacher's rows of a game do not replace another's. */
export function markOf({ teacher, coach }: LessonOptions): string {
  return (teacher ?? coach) === undefined ? "" : `-${hashOf(JSON.stringify([teacher, coach])).slice(0, 8)}`;
}

/** For the library's callers, whose numbers no flag has checked. */
export function checkCounts(counts: Readonly<Record<string, number>>): void {
  checkShape(v.record(v.string(), atLeast(1)), counts);
}

import * as v from "valibot";
import type { Space } from "../../core/learning.js";
import { type Lesson, METHODS, type Phase } from "../../core/learning.js";
import { checkShape } from "../../io/check-shape.js";
import { overridden } from "./subject.js";

const atLeast = (least: number): v.GenericSchema<number> =>
  v.pipe(v.number(), v.safeInteger(), v.minValue(least));

const schema: v.GenericSchema<Lesson> = v.object({
  actions: v.string(),
  listLength: atLeast(1),
  method: v.picklist(METHODS),
  minBuilt: atLeast(0),
  minDamage: atLeast(0),
  rowsPerTurn: v.nullable(atLeast(1)),
  maxTurns: v.nullable(atLeast(1)),
});

export function lessonOf({ actions, listLength }: Space, phase: Phase, given: Partial<Lesson> = {}): Lesson {
  return checkShape(schema, overridden<Lesson>({ ...phase, actions, listLength }, given));
}

/** For the library's callers, whose numbers no flag has checked. */
export function checkCounts(counts: Readonly<Record<string, number>>): void {
  checkShape(v.record(v.string(), atLeast(1)), counts);
}

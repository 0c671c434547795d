import * as v from "valibot";
import { InputError } from "../core/errors.js";

const MAX_CAUSE_CHARACTERS = 200;

/** JSON has no infinity, but `1e999` is parsed as one. */
export const finiteNumber: v.GenericSchema<number> = v.pipe(v.number(), v.finite());

/** Parses a user's JSON by a schema, or throws an `InputError` that names the first field at fault. */
export function checkShape<T>(schema: v.GenericSchema<unknown, T>, document: unknown): T {
  const result = v.safeParse(schema, document, { abortEarly: true });
  if (result.success) return result.output;
  const [issue] = result.issues;
  const cause = issue.input === undefined ? "is missing" : issue.message.slice(0, MAX_CAUSE_CHARACTERS);
  const path = v.getDotPath(issue);
  throw new InputError(path === null ? cause : `${path}: ${cause}`);
}

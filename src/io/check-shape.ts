import * as v from "valibot";
import { InputError } from "../core/errors.js";
import { checkVersion } from "../core/format-version.js";
import { blamingFile, readText } from "./files.js";

const MAX_CAUSE_CHARACTERS = 200;
const MAX_DECLARATION_BYTES: number = 2 ** 20;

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

/** For a file that people write, where a misspelt field would silently do nothing. */
export function knownFields<Entries extends v.ObjectEntries>(
  entries: Entries,
): v.StrictObjectSchema<Entries, v.ErrorMessage<v.StrictObjectIssue>> {
  const names = Object.keys(entries).join(", ");
  return v.strictObject(entries, ({ expected }): string =>
    expected === "never" ? `is no field (choose from ${names})` : `expected an object with ${names}`,
  );
}

/** The JSON of a small file that people write, once its `format` and `version` are right. */
export function readDeclaration(path: string, kind: string, format: string, newest: number): unknown {
  const text = readText(path, MAX_DECLARATION_BYTES);
  return blamingFile(path, (): unknown => {
    const document = JSON.parse(text);
    if (document?.format !== format) throw new InputError(`is not ${kind}, which has "format": "${format}"`);
    checkVersion(kind, document.version, newest);
    return document;
  });
}

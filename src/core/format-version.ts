import { InputError } from "./errors.js";

/** Call it before any other check, since a later release may have changed every other field. `kind` is such as "a fixture". */
export function checkVersion(kind: string, version: unknown, newest: number): void {
  if (typeof version !== "number" || !Number.isInteger(version) || version < 1)
    throw new InputError(`is ${kind} without a valid version`);
  if (version > newest) {
    throw new InputError(
      `is ${kind} of version ${version}, which is newer than this Halyard reads (${newest}); upgrade Halyard`,
    );
  }
}

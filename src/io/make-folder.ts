import { existsSync, mkdirSync } from "node:fs";
import { dirname } from "node:path";

/** Like `mkdir -p`. Node's `recursive` option spins for ever where the system answers ENOENT, as in /proc. */
export function makeFolder(path: string): void {
  const parent = dirname(path);
  if (parent !== path && !existsSync(parent)) makeFolder(parent);
  try {
    mkdirSync(path);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "EEXIST") throw error;
  }
}

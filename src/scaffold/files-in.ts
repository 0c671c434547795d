import { readdirSync, readFileSync, statSync } from "node:fs";
import { join, sep } from "node:path";

/** Every file at any depth, by its path with forward slashes. */
export function* filesIn(folder: string): Iterable<[string, Buffer]> {
  for (const name of readdirSync(folder, { recursive: true, encoding: "utf8" }).sort()) {
    if (statSync(join(folder, name)).isFile())
      yield [name.replaceAll(sep, "/"), readFileSync(join(folder, name))];
  }
}

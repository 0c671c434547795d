import { lstatSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { InputError } from "../core/errors.js";
import { blamingFile } from "../io/files.js";
import { makeFolder } from "../io/make-folder.js";
import type { Project } from "./project-files.js";

/** A repository usually has one already, and the project works with any. */
const KEPT_IF_PRESENT = ".gitignore";

/** Writes nothing if a file is in the way. Returns the names of the files written. */
export function writeProject(folder: string, { files }: Project): string[] {
  const isTaken = (name: string): boolean =>
    blamingFile(
      folder,
      (): boolean => lstatSync(join(folder, name), { throwIfNoEntry: false }) !== undefined,
    );
  const names = [...files.keys()].filter(
    (name: string): boolean => name !== KEPT_IF_PRESENT || !isTaken(name),
  );
  const taken = names.filter(isTaken);
  if (taken.length > 0) {
    throw new InputError(
      `${folder}: already has ${taken.join(", ")}; nothing was written. Choose another folder.`,
    );
  }
  for (const name of names) {
    const parent = dirname(join(folder, name));
    blamingFile(parent, (): void => makeFolder(parent));
  }
  for (const name of names) {
    const path = join(folder, name);
    blamingFile(path, (): void => writeFileSync(path, files.get(name) ?? "", { flag: "wx" }));
  }
  return names.sort();
}

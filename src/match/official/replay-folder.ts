import { accessSync, constants, statSync } from "node:fs";
import { blamingFile } from "../../io/files.js";
import { makeFolder } from "../../io/make-folder.js";

/**
 * Where an official `halite` program puts its replay, with a final slash and spelt as it prints it:
 * the subfolder `Replays` if there is one. A missing folder is made. Call this before the game.
 */
export function prepareReplayFolder(directory: string): string {
  const folder = directory.endsWith("/") ? directory : `${directory || "."}/`;
  return blamingFile(directory, (): string => {
    makeFolder(folder);
    const hasSubfolder = statSync(`${folder}Replays`, { throwIfNoEntry: false })?.isDirectory();
    const chosen = hasSubfolder ? `${folder}Replays/` : folder;
    accessSync(chosen, constants.W_OK);
    return chosen;
  });
}

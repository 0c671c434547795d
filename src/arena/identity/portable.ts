import { basename, isAbsolute } from "node:path";
import { fingerprintCommand, hashOf } from "../results/fingerprint.js";
import { keyOf } from "./disk.js";
import { languageOf } from "./mentions.js";
import { Survey } from "./survey.js";

const COMPILER: RegExp = /\b(javac|kotlinc|make|mvnw?|gradlew?)\b/;
const COMPILED: RegExp = /\.(class|jar)$/i;

/**
 * A hash of a command and its files that is the same in a copy of the folder on another machine, whatever
 * has been played in either. So it leaves out what is installed, and data that the bot does not plainly read.
 */
export function portableFingerprint(command: string): string {
  const { files, vocabulary } = Survey.ofCommand(command, (): boolean => false);
  const lines: string[] = [];
  for (const [path, { version, isInstalled }] of files) {
    const name = basename(path);
    const isCode = languageOf(name) !== null && !(COMPILED.test(name) && COMPILER.test(command));
    if (
      (isCode || vocabulary.reads(name)) &&
      !isInstalled &&
      !vocabulary.writes(name) &&
      !isAbsolute(keyOf(path))
    )
      lines.push(`${keyOf(path)} ${version}`);
  }
  return hashOf([fingerprintCommand(command), ...lines.sort()].join("\n"));
}

import { resolve } from "node:path";
import type { Contender } from "./contender.js";
import { ABSENT } from "./identity/disk.js";
import { Inputs, type Look, placeOf } from "./identity/inputs.js";
import { REFEREE, refereeAsBot } from "./identity/referee-files.js";
import { LOADER_VARIABLE } from "./identity/vocabulary.js";
import type { Referee } from "./pool/job.js";
import { fingerprintCommand, isProgram, pathsIn } from "./results/fingerprint.js";
import type { InputsRecord } from "./results/format.js";

export interface SavedInputs {
  readonly inputs: readonly InputsRecord[];
}

/**
 * Why the file's bot of this number may no longer be the one that played its games, or null if it is.
 * `named` is a bot with the same fingerprint, which may stand in another folder.
 */
export function changeIn(
  saved: SavedInputs,
  number: number,
  bot: Contender,
  named: Contender = bot,
): string | null {
  const { source, fingerprint } = bot;
  if (source.kind === "command" && fingerprintCommand(source.command) !== fingerprint)
    return "a program that it names has changed";
  const inputs = Inputs.of(saved.inputs).get(number);
  if (inputs === undefined) return null;
  if (inputs.doubt !== undefined) return inputs.doubt;
  const place = placeOf(named.source);
  if (inputs.place !== undefined && place !== undefined && inputs.place !== place)
    return "it read its files from another folder";
  const look = inputs.look(source, inputs.isSurveyed || source.kind === "command");
  if (source.kind !== "command" || inputs.isSurveyed) return look.doubt ?? differenceOf(look, inputs);
  return (
    look.doubt ?? changeSince(inputs.unwatchedSinceMs ?? 0, look, pathsIn(source.command).filter(isProgram))
  );
}

/** The first of a run's referee and bots that has changed, and how. */
export function firstChange(
  saved: SavedInputs,
  bots: readonly Contender[],
  referee?: Referee,
): string | null {
  const edit = referee && changeIn(saved, REFEREE, refereeAsBot(referee));
  if (edit) return `the referee "${referee.path}" (${edit})`;
  for (const [number, bot] of bots.entries()) {
    const change = changeIn(saved, number, bot);
    if (change !== null) return `"${bot.name}" (${change})`;
  }
  return null;
}

function differenceOf(look: Look, { files, variables }: Inputs): string | null {
  for (const [key, { version }] of look.files) {
    if (version === files.get(key)) continue;
    return `${key} ${version === ABSENT ? "is gone" : files.has(key) ? "has changed" : "is new"}`;
  }
  for (const [name, version] of look.variables) {
    if (version !== variables.get(name)) return `the variable ${name} has changed`;
  }
  return null;
}

/** Version 1 vouched only for the programs on the command line. The rest must be older than its first game. */
function changeSince(sinceMs: number, look: Look, programs: readonly string[]): string | null {
  for (const [key, { stats }] of look.files) {
    if ((stats?.mtimeMs ?? 0) > sinceMs && !programs.includes(resolve(key)))
      return `${key} is newer than its games`;
  }
  const variable = [...look.variables.keys()].find((name: string): boolean => !LOADER_VARIABLE.test(name));
  return variable === undefined ? null : `its games were saved without the variable ${variable}`;
}

import { closeSync, openSync, readSync, type Stats } from "node:fs";
import { dirname } from "node:path";
import { InputError } from "../core/errors.js";
import { statOf } from "../io/files.js";
import type { Output } from "../io/whole-file.js";
import { type Destination, prepareDestination, writeWhole } from "../io/whole-file.js";
import type { BotSource } from "../loader/bot-source.js";
import { ownGames } from "../loader/own-games.js";
import { inputsOfBot, isPartOfKit, mayBeImportedBy } from "./bot-inputs.js";

/** A sort of file that commands write; `kinds.ts` has them. */
export interface OutputKind {
  /** Completes "is not ...", such as "a replay". */
  readonly name: string;
  /** Whether the file is an earlier output of this kind, from any release. To throw is to say no. */
  recognises(file: OldFile): boolean | Promise<boolean>;
}

/** An ordinary file, not empty, that stands where an output would go. */
export interface OldFile {
  readonly realPath: string;
  readonly stats: Stats;
  /** Its first 16 KiB as UTF-8, without a BOM, and with every line ending in a line feed. */
  readonly head: string;
}

export interface ForceOption {
  /** Lets an output replace a file of another kind, though never an input. */
  readonly force?: boolean;
}

/** No field is optional, so that a new command has to think of each. */
export interface OutputRule {
  readonly force: boolean | undefined;
  /** Every bot that the command runs. Its sources, imports, parameter files and model are inputs. */
  readonly bots: readonly BotSource[];
  /** Every other file that the command reads. */
  readonly inputs: readonly (string | undefined)[];
}

/** The rule forbids the path, as against one that the system would not let be written. */
export class RefusedOutput extends InputError {}

const HEAD_BYTES: number = 2 ** 14;

/**
 * The one rule for what a command writes: an output replaces only an earlier output of its own kind, and
 * never an input or another output. A command makes one of these, and claims every path before any work.
 */
export class Outputs {
  private readonly rule: OutputRule;
  /** By real path, and for a file that exists by its identity too. */
  private readonly claimed: Map<string, string> = new Map();
  private inputs: Promise<Set<string>> | undefined;

  constructor(rule: OutputRule) {
    this.rule = rule;
  }

  /** Throws an `InputError` for a path that must not or cannot be written. Changes no file. */
  async claim(path: string, kind: OutputKind): Promise<Output> {
    const destination = prepareDestination(path);
    const { realPath, existing, isStream } = destination;
    if (!isStream) this.refuseSecondClaim(path, destination);
    if (existing?.isFile()) await this.refuseInput(path, realPath, existing);
    if (!this.rule.force && !(await isReplaceable(destination, kind))) {
      throw new RefusedOutput(
        `${path}: exists and is not ${kind.name}; choose another name, or add --force to replace it`,
      );
    }
    return {
      path,
      isStream,
      write: (content: string | Uint8Array, mode?: number): void => writeWhole(path, content, mode),
    };
  }

  private refuseSecondClaim(path: string, { realPath, existing }: Destination): void {
    const keys = existing === undefined ? [realPath] : [realPath, identityOf(existing)];
    for (const key of [...keys, ...foldersAbove(realPath)]) {
      const other = this.claimed.get(key);
      if (other === undefined) continue;
      throw new RefusedOutput(`${path}: is named for two different outputs, and would overwrite ${other}`);
    }
    for (const key of keys) this.claimed.set(key, path);
  }

  private async refuseInput(path: string, realPath: string, existing: Stats): Promise<void> {
    // Only now, because finding a bot's imports takes a build.
    this.inputs ??= identifyInputs(this.rule);
    const isImported = this.rule.bots.some((bot: BotSource): boolean => mayBeImportedBy(bot, realPath));
    if (isImported || isPartOfKit(realPath) || (await this.inputs).has(identityOf(existing))) {
      throw new RefusedOutput(
        `${path}: is an input of this command, and would be overwritten; choose another name`,
      );
    }
  }
}

async function identifyInputs({ bots, inputs }: OutputRule): Promise<Set<string>> {
  const identities = new Set<string>();
  const gameFiles = ownGames().flatMap(({ files }): readonly string[] => files);
  for (const path of [...inputs, ...gameFiles, ...(await Promise.all(bots.map(inputsOfBot))).flat()]) {
    const stats = path === undefined ? undefined : statOf(path);
    if (stats !== undefined) identities.add(identityOf(stats));
  }
  return identities;
}

/** Equal for every name of one file, through symbolic and hard links. */
function identityOf({ dev, ino }: Stats): string {
  return `${dev}:${ino}`;
}

function foldersAbove(path: string): string[] {
  const folder = dirname(path);
  return folder === path ? [] : [folder, ...foldersAbove(folder)];
}

async function isReplaceable(
  { realPath, existing, isStream }: Destination,
  kind: OutputKind,
): Promise<boolean> {
  if (existing?.isBlockDevice()) return false;
  // These hold nothing to lose, and `mktemp` makes an empty file.
  if (existing === undefined || isStream || existing.size === 0) return true;
  try {
    return await kind.recognises({ realPath, stats: existing, head: readHead(realPath) });
  } catch {
    return false;
  }
}

function readHead(path: string): string {
  const descriptor = openSync(path, "r");
  try {
    const bytes = Buffer.alloc(HEAD_BYTES);
    return new TextDecoder().decode(bytes.subarray(0, readSync(descriptor, bytes))).replace(/\r\n?/g, "\n");
  } finally {
    closeSync(descriptor);
  }
}

import { readdirSync } from "node:fs";
import { join, resolve } from "node:path";
import { InputError } from "../core/errors.js";
import { blamingFile } from "../io/files.js";
import { checkFit, type Signature } from "../network/signature.js";
import { openShard, type Shard } from "./shard.js";

export const SHARD_EXTENSION = ".shard";

/** An index of games on disk; it holds no rows. */
export interface Dataset {
  readonly signature: Signature;
  /** One for each game, in the order of their ids, whatever the order in which they were written. */
  readonly shards: readonly Shard[];
}

/** The games in one or more folders, which must all have the same features and actions. */
export function openDataset(...folders: readonly string[]): Dataset {
  const distinct = new Map(folders.map((folder: string): [string, string] => [resolve(folder), folder]));
  const shards = [...distinct.values()].flatMap(shardsIn);
  if (shards.length === 0) throw new InputError(`${folders.join(", ")}: no ${SHARD_EXTENSION} files found`);
  shards.sort(
    (left: Shard, right: Shard): number => Number(left.game > right.game) - Number(left.game < right.game),
  );
  const [{ signature }] = shards;
  for (const shard of shards) checkFit(shard.path, shard.signature, signature);
  return { signature, shards };
}

export function shardsIn(folder: string): Shard[] {
  return blamingFile(folder, (): string[] => readdirSync(folder))
    .filter((name: string): boolean => name.endsWith(SHARD_EXTENSION) && !name.startsWith("."))
    .sort()
    .map((name: string): Shard => openShard(join(folder, name)));
}

export function countRows({ shards }: Dataset): number {
  return shards.reduce((sum: number, shard: Shard): number => sum + shard.rows, 0);
}

import { createHash } from "node:crypto";
import type { Dataset } from "./dataset.js";
import type { Shard } from "./shard.js";

export interface Split {
  readonly training: Dataset;
  readonly heldOut: Dataset;
}

/**
 * Sets about `share` of the games aside, at least one and never all. The id decides, so a game stays on its
 * side as the dataset grows, and a model that is trained further has not seen the games it is judged on.
 */
export function holdOutGames({ signature, shards }: Dataset, share: number): Split {
  const filled = shards.filter((shard: Shard): boolean => shard.rows > 0);
  const lots = filled.map(({ game }: Shard): number => lotOf(game));
  const ranked = Float64Array.from(new Set(lots)).sort();
  const belowShare = ranked.filter((lot: number): boolean => lot < share).length;
  const firstKept = ranked[Math.min(Math.max(belowShare, Number(share > 0)), ranked.length - 1)];
  const side = (isHeldOut: boolean): Dataset => ({
    signature,
    shards: filled.filter((_shard: Shard, index: number): boolean => lots[index] < firstKept === isHeldOut),
  });
  return { training: side(false), heldOut: side(true) };
}

function lotOf(game: string): number {
  return createHash("sha256").update(game).digest().readUIntBE(0, 6) / 2 ** 48;
}

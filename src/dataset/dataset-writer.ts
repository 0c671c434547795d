import { createHash } from "node:crypto";
import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { blamingFile } from "../io/files.js";
import { checkFit, parseSignature, type Signature } from "../network/signature.js";
import { SHARD_EXTENSION, shardsIn } from "./dataset.js";
import type { Rows } from "./rows.js";
import { ShardWriter } from "./shard.js";

/** Adds whole games to a folder, new or not. It holds nothing open between games. */
export class DatasetWriter {
  readonly signature: Signature;
  private readonly folder: string;
  private readonly rowsByGame: Map<string, number> = new Map();

  constructor(folder: string, signature: Signature) {
    this.folder = folder;
    this.signature = parseSignature(signature);
    blamingFile(folder, (): unknown => mkdirSync(folder, { recursive: true }));
    for (const shard of shardsIn(folder)) {
      checkFit(shard.path, shard.signature, signature);
      this.rowsByGame.set(shard.game, shard.rows);
    }
  }

  /** The number of rows of each game in the folder, by id. */
  get games(): ReadonlyMap<string, number> {
    return this.rowsByGame;
  }

  /** Replaces any game with the same id. A game without rows is recorded too, so a resumed run can skip it. */
  add(game: string, rows: Rows): void {
    const shard = this.begin(game);
    try {
      blamingFile(`game ${JSON.stringify(game)}`, (): void => shard.append(rows));
      this.rowsByGame.set(game, shard.commit());
    } finally {
      shard.discard();
    }
  }

  /** Like `add`, for a game too large for memory. If `pieces` throws, nothing is kept. */
  async addStream(game: string, pieces: AsyncIterable<Rows>): Promise<void> {
    const shard = this.begin(game);
    try {
      for await (const rows of pieces) shard.append(rows);
      this.rowsByGame.set(game, shard.commit());
    } finally {
      shard.discard();
    }
  }

  private begin(game: string): ShardWriter {
    return new ShardWriter(join(this.folder, fileStem(game) + SHARD_EXTENSION), game, this.signature);
  }
}

/** Readable, safe on any file system, and different for different ids. */
export function fileStem(game: string): string {
  const digest = createHash("sha256").update(game).digest("hex").slice(0, 12);
  return `${game.replace(/[^\w-]+/g, "_").slice(-60)}-${digest}`;
}

import type { Random } from "../core/random.js";
import { countRows, type Dataset } from "./dataset.js";
import { PackedRows, type StoredRows, wordsPerRow } from "./rows.js";
import { type Block, blocksOf, readBlock, type Shard } from "./shard.js";

const WINDOW_BYTES: number = 64 * 2 ** 20;
/** A window mixes at least this many places in the dataset. */
const BLOCKS_PER_WINDOW = 1024;

/** Reads a dataset through one buffer of a fixed size. Only one pass may be under way at a time. */
export class BatchReader {
  private readonly window: PackedRows;
  private readonly positions: Uint32Array;
  private readonly blocks: readonly Block[];

  constructor(dataset: Dataset, windowBytes: number = WINDOW_BYTES) {
    const rowsThatFit = Math.ceil(windowBytes / (wordsPerRow(dataset.signature) * 4));
    const blockRows = Math.ceil(rowsThatFit / BLOCKS_PER_WINDOW);
    this.positions = new Uint32Array(Math.min(rowsThatFit, countRows(dataset)));
    this.window = new PackedRows(dataset.signature, this.positions.length);
    this.blocks = dataset.shards.flatMap((shard: Shard): Block[] => [...blocksOf(shard, blockRows)]);
  }

  /**
   * Every row once, in batches of at most `size`. With `random`, blocks from all over the dataset fill each
   * window, whose rows are then shuffled; without it, rows come in order.
   */
  *batches(size: number, random?: Random): Iterable<StoredRows> {
    const blocks = random ? random.shuffle([...this.blocks]) : this.blocks;
    let filled = 0;
    for (const block of blocks) {
      if (filled + block.count > this.positions.length) {
        yield* this.drain(filled, size, random);
        filled = 0;
      }
      readBlock(block, this.window, filled);
      filled += block.count;
    }
    yield* this.drain(filled, size, random);
  }

  private *drain(count: number, size: number, random?: Random): Iterable<StoredRows> {
    const { positions } = this;
    for (let row = 0; row < count; row++) {
      const place = random ? random.integer(row + 1) : row;
      positions[row] = positions[place];
      positions[place] = row;
    }
    for (let first = 0; first < count; first += size)
      yield this.window.pick(positions.subarray(first, Math.min(first + size, count)));
  }
}

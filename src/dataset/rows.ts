import { InputError } from "../core/errors.js";
import { allActions, isAllowed, type Signature } from "../network/signature.js";

/** Decisions, column by column. */
export interface Rows {
  /** Row by row. */
  readonly features: ArrayLike<number>;
  readonly actions: ArrayLike<number>;
  /** The allowed actions, a bit for each. All of them by default. */
  readonly masks?: ArrayLike<number>;
  /** How much each row counts; a negative one speaks against its action. 1 by default. */
  readonly weights?: ArrayLike<number>;
  /** The chance with which each action was drawn. 1 by default. */
  readonly probabilities?: ArrayLike<number>;
}

export interface StoredRows extends Rows {
  readonly features: Float32Array;
  readonly actions: Uint32Array;
  readonly masks: Uint32Array;
  readonly weights: Float32Array;
  readonly probabilities: Float32Array;
}

/** On disk a row is 32-bit words: its features, then its action, mask, weight and probability. */
export function wordsPerRow({ features }: Signature): number {
  return features.width + 4;
}

export function emptyRows({ features }: Signature, count: number): StoredRows {
  return {
    features: new Float32Array(count * features.width),
    actions: new Uint32Array(count),
    masks: new Uint32Array(count),
    weights: new Float32Array(count),
    probabilities: new Float32Array(count),
  };
}

/** Rows as they are on disk. */
export class PackedRows {
  readonly words: Uint32Array;
  private readonly floats: Float32Array;
  private readonly signature: Signature;

  constructor(signature: Signature, count: number) {
    this.signature = signature;
    this.words = new Uint32Array(count * wordsPerRow(signature));
    this.floats = new Float32Array(this.words.buffer);
  }

  static from(signature: Signature, rows: Rows): PackedRows {
    const { width } = signature.features;
    const count = rows.actions.length;
    checkLengths(rows, width);
    const packed = new PackedRows(signature, count);
    const { words, floats } = packed;
    for (let row = 0; row < count; row++) {
      const start = row * wordsPerRow(signature);
      for (let column = 0; column < width; column++)
        floats[start + column] = rows.features[row * width + column];
      words[start + width] = rows.actions[row];
      if (words[start + width] !== rows.actions[row])
        throw new InputError(`row ${row + 1}: there is no action ${rows.actions[row]}`);
      words[start + width + 1] = rows.masks?.[row] ?? allActions(signature.actions.count);
      floats[start + width + 2] = rows.weights?.[row] ?? 1;
      floats[start + width + 3] = rows.probabilities?.[row] ?? 1;
    }
    packed.check(0, count, 0);
    return packed;
  }

  /** The rows at these positions, in their order. */
  pick(positions: Uint32Array): StoredRows {
    const { words, floats, signature } = this;
    const { width } = signature.features;
    const rows = emptyRows(signature, positions.length);
    for (let row = 0; row < positions.length; row++) {
      const start = positions[row] * wordsPerRow(signature);
      rows.features.set(floats.subarray(start, start + width), row * width);
      rows.actions[row] = words[start + width];
      rows.masks[row] = words[start + width + 1];
      rows.weights[row] = floats[start + width + 2];
      rows.probabilities[row] = floats[start + width + 3];
    }
    return rows;
  }

  /** Checks `count` rows from `first` on. A message counts `rowsBefore` earlier ones. */
  check(first: number, count: number, rowsBefore: number): void {
    for (let row = 0; row < count; row++) {
      const fault = this.faultAt((first + row) * wordsPerRow(this.signature));
      if (fault !== null) throw new InputError(`row ${rowsBefore + row + 1}: ${fault}`);
    }
  }

  private faultAt(start: number): string | null {
    const { words, floats } = this;
    const end = start + this.signature.features.width;
    for (let index = start; index < end; index++) {
      if (!Number.isFinite(floats[index])) return `feature ${index - start} is ${floats[index]}`;
    }
    const action = words[end];
    if (action >= this.signature.actions.count) return `there is no action ${action}`;
    if (!isAllowed(words[end + 1], action)) return `its mask does not allow its action, ${action}`;
    if (!Number.isFinite(floats[end + 2])) return `its weight is ${floats[end + 2]}`;
    const probability = floats[end + 3];
    return probability > 0 && probability <= 1 ? null : `its probability is ${probability}`;
  }
}

function checkLengths(rows: Rows, width: number): void {
  const count = rows.actions.length;
  for (const column of ["features", "masks", "weights", "probabilities"] as const) {
    const needed = column === "features" ? count * width : count;
    const length = rows[column]?.length ?? needed;
    if (length !== needed) throw new InputError(`${count} actions need ${needed} ${column}, not ${length}`);
  }
}

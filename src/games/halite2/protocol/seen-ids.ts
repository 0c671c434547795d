const SMALL_IDS: number = 2 ** 16;

/** For each small id, the last set that held it. It is shared, so only the newest set may be used. */
const lastHolder: Float64Array = new Float64Array(SMALL_IDS);
let setCount = 0;

/** The ship ids of one reply. Real ids are small, and marking them in a table is much faster than a `Set`. */
export class SeenIds {
  private readonly serial: number = ++setCount;
  private large: Set<number | bigint> | undefined;

  /** False if the id was there already. */
  add(id: number | bigint): boolean {
    if (typeof id === "number" && id < SMALL_IDS) {
      const isNew = lastHolder[id] !== this.serial;
      lastHolder[id] = this.serial;
      return isNew;
    }
    this.large ??= new Set();
    return this.large.size < this.large.add(id).size;
  }
}

/** How a C++ library's hash tables grow. */
export interface TableGrowth {
  readonly bucketCounts: readonly number[];
  /** A table grows before it has fewer buckets than items plus this. */
  readonly spareBuckets: number;
}

/** The order in which GNU's `unordered_map` gives back its items. It decides who gets the last docking spot. */
export class HashTable<Item> {
  items: readonly Item[] = [];
  private growths: number = 0;

  constructor(
    private readonly growth: TableGrowth,
    private readonly hashOf: (item: Item) => number,
  ) {}

  insert(arrivals: readonly Item[]): void {
    for (let placed = 0; placed < arrivals.length; ) {
      const mustGrow = this.items.length >= this.capacity();
      if (mustGrow) this.growths++;
      const batch = arrivals.slice(placed, placed + this.capacity() - this.items.length);
      // Placing the items back to front rebuilds the table as it stands; growing places them front to back.
      this.items = this.placeAll((mustGrow ? this.items : this.items.toReversed()).concat(batch));
      placed += batch.length;
    }
  }

  keep(isKept: (item: Item) => boolean): void {
    this.items = this.items.filter(isKept);
  }

  private capacity(): number {
    const { bucketCounts, spareBuckets } = this.growth;
    if (this.growths === bucketCounts.length) return Number.POSITIVE_INFINITY;
    return this.growths === 0 ? 0 : bucketCounts[this.growths - 1] - spareBuckets;
  }

  /** Each item goes to the front of its bucket, and each new bucket to the front of the list. */
  private placeAll(sequence: readonly Item[]): Item[] {
    const bucketCount = this.growth.bucketCounts[this.growths - 1];
    const newestIn: number[] = new Array(bucketCount).fill(-1);
    const usedBuckets: number[] = [];
    const olderThan = sequence.map((item: Item, index: number): number => {
      const bucket = this.hashOf(item) % bucketCount;
      const older = newestIn[bucket];
      if (older < 0) usedBuckets.push(bucket);
      newestIn[bucket] = index;
      return older;
    });
    const list: Item[] = [];
    for (const bucket of usedBuckets.reverse()) {
      for (let index = newestIn[bucket]; index >= 0; index = olderThan[index]) list.push(sequence[index]);
    }
    return list;
  }
}

/** The order of a new table, once these items have been put into it. */
export function inHashOrder<Item>(
  items: readonly Item[],
  growth: TableGrowth,
  hashOf: (item: Item) => number,
): readonly Item[] {
  if (items.length < 2) return items;
  const table = new HashTable(growth, hashOf);
  table.insert(items);
  return table.items;
}

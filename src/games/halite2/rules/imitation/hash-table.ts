/** How a C++ library's hash tables grow. */
export interface TableGrowth {
  readonly bucketCounts: readonly number[];
  /** A table grows before it has fewer buckets than items plus this. */
  readonly spareBuckets: number;
}

/** The order in which GNU's `unordered_map` gives back its items. It decides who gets the last docking spot. */
export class HashTable<Item> {
  items: Item[] = [];
  private stage: number = 0;

  constructor(
    private readonly growth: TableGrowth,
    private readonly hashOf: (item: Item) => number,
  ) {}

  /** An item goes to the front of its bucket, and a new bucket to the front of the list. */
  insert(item: Item): void {
    const { growth, hashOf } = this;
    if (this.items.length >= capacity(growth, this.stage)) {
      this.items = placeAll(this.items, growth.bucketCounts[++this.stage], hashOf);
    }
    const bucketCount = growth.bucketCounts[this.stage];
    const bucket = hashOf(item) % bucketCount;
    const first = this.items.findIndex((other: Item): boolean => hashOf(other) % bucketCount === bucket);
    this.items.splice(Math.max(0, first), 0, item);
  }

  keep(isKept: (item: Item) => boolean): void {
    this.items = this.items.filter(isKept);
  }
}

/** The order of a new table once these items have been inserted, found in linear time. */
export function inHashOrder<Item>(
  items: readonly Item[],
  growth: TableGrowth,
  hashOf: (item: Item) => number,
): readonly Item[] {
  if (items.length < 2) return items;
  let list: Item[] = [];
  for (let stage = 0; list.length < items.length; stage++) {
    const arrivals = items.slice(list.length, capacity(growth, stage));
    list = placeAll(list.concat(arrivals), growth.bucketCounts[stage], hashOf);
  }
  return list;
}

function capacity({ bucketCounts, spareBuckets }: TableGrowth, stage: number): number {
  return stage === bucketCounts.length - 1 ? Number.POSITIVE_INFINITY : bucketCounts[stage] - spareBuckets;
}

/** Inserts the items, in turn, into an empty table that does not grow. */
function placeAll<Item>(items: readonly Item[], bucketCount: number, hashOf: (item: Item) => number): Item[] {
  const newestIn: number[] = new Array(bucketCount).fill(-1);
  const usedBuckets: number[] = [];
  const olderThan = items.map((item: Item, index: number): number => {
    const bucket = hashOf(item) % bucketCount;
    const older = newestIn[bucket];
    if (older < 0) usedBuckets.push(bucket);
    newestIn[bucket] = index;
    return older;
  });
  const list: Item[] = [];
  for (const bucket of usedBuckets.reverse()) {
    for (let index = newestIn[bucket]; index >= 0; index = olderThan[index]) list.push(items[index]);
  }
  return list;
}

/**
 * Sorts latest first, and leaves equal times in the order that the official engine's `std::sort` does.
 *
 * That order is the one of a stable sort, once the list has been stirred as follows. A stretch of more than
 * 16 items is split in two round a pivot (see `split`), and so is each part in turn. A stretch that is still
 * that long after 2 floor(log2 n) rounds is put in order by a heap.
 */

interface Timed {
  readonly time: number;
}

type Stretch = readonly [start: number, end: number];

const LONGEST_UNSTIRRED = 16;

export function sortLatestFirst<Item extends Timed>(items: Item[]): Item[] {
  const whole: Stretch = [0, items.length];
  let stretches = [whole].filter(isLong);
  for (let rounds = 2 * Math.floor(Math.log2(items.length)); rounds > 0 && stretches.length > 0; rounds--) {
    stretches = stretches.flatMap((stretch: Stretch): Stretch[] => split(items, stretch)).filter(isLong);
  }
  for (const [start, end] of stretches) {
    for (const [offset, item] of byHeap(items.slice(start, end)).entries()) items[start + offset] = item;
  }
  return items.sort((left: Item, right: Item): number => right.time - left.time);
}

function isLong([start, end]: Stretch): boolean {
  return end - start > LONGEST_UNSTIRRED;
}

/**
 * The pivot trades places with the first item. Of the rest, the first that is no later than the pivot trades with
 * the last that is no earlier, the second with the second last, and so on until the two series meet.
 */
function split(items: Timed[], [start, end]: Stretch): Stretch[] {
  trade(items, start, pivotAmong(items, [start + 1, (start + end) >> 1, end - 1]));
  const { time } = items[start];
  const noLater: number[] = [];
  const noEarlier: number[] = [];
  for (let place = start + 1; place < end; place++) {
    if (items[place].time <= time) noLater.push(place);
    if (items[place].time >= time) noEarlier.push(place);
  }
  let cut = end;
  for (const place of noLater) {
    const partner = noEarlier.pop() ?? start;
    cut = Math.min(cut, Math.max(place, partner));
    if (place >= partner) break;
    trade(items, place, partner);
  }
  return [
    [start, cut],
    [cut, end],
  ];
}

/** The one with the middle time. Of two that share it, the first if they are later than the third, else the last. */
function pivotAmong(items: readonly Timed[], places: number[]): number {
  const ranked = places.sort((left: number, right: number): number => items[right].time - items[left].time);
  const [latest, middle, earliest] = ranked.map((place: number): number => items[place].time);
  if (latest === earliest) return ranked[1];
  return ranked[1 - Number(middle === latest) + Number(middle === earliest)];
}

/** The textbook heapsort, with the earliest on top. On a tie an item goes on sinking, and to the right. */
function byHeap<Item extends Timed>(heap: Item[]): Item[] {
  const sink = (node: number, size: number): void => {
    const right = 2 * node + 2;
    const child = right < size && heap[right].time <= heap[right - 1].time ? right : right - 1;
    if (child >= size || heap[child].time > heap[node].time) return;
    trade(heap, node, child);
    sink(child, size);
  };
  for (let node = heap.length - 1; node >= 0; node--) sink(node, heap.length);
  for (let size = heap.length - 1; size > 0; size--) {
    trade(heap, 0, size);
    sink(0, size);
  }
  return heap;
}

function trade(items: Timed[], left: number, right: number): void {
  [items[left], items[right]] = [items[right], items[left]];
}

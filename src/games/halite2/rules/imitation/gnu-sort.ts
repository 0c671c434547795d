/** GNU's `std::sort`, which leaves equal items in an order of its own, here sorting the latest first. */

interface Timed {
  readonly time: number;
}

/** Ranges up to this long are left for the last, stable pass. */
const SHORT_RANGE = 16;

export function sortLatestFirst<Item extends Timed>(items: Item[]): Item[] {
  quicksort(items, 0, items.length, 2 * (31 - Math.clz32(items.length)));
  for (let next = 1; next < items.length; next++) {
    for (let at = next; at > 0 && isAhead(items, at, at - 1); at--) swap(items, at, at - 1);
  }
  return items;
}

function isAhead(items: Timed[], left: number, right: number): boolean {
  return items[left].time > items[right].time;
}

function swap(items: Timed[], left: number, right: number): void {
  const item = items[left];
  items[left] = items[right];
  items[right] = item;
}

function quicksort(items: Timed[], start: number, end: number, depthLeft: number): void {
  if (end - start <= SHORT_RANGE) return;
  if (depthLeft === 0) {
    heapsort(items, start, end - start);
    return;
  }
  swap(items, start, median(items, start + 1, start + ((end - start) >> 1), end - 1));
  const cut = partition(items, start, end);
  quicksort(items, cut, end, depthLeft - 1);
  quicksort(items, start, cut, depthLeft - 1);
}

function median(items: Timed[], first: number, middle: number, last: number): number {
  if (isAhead(items, first, middle)) {
    if (isAhead(items, middle, last)) return middle;
    return isAhead(items, first, last) ? last : first;
  }
  if (isAhead(items, first, last)) return first;
  return isAhead(items, middle, last) ? last : middle;
}

function partition(items: Timed[], pivot: number, end: number): number {
  for (let low = pivot + 1, high = end - 1; ; low++, high--) {
    while (isAhead(items, low, pivot)) low++;
    while (isAhead(items, pivot, high)) high--;
    if (low >= high) return low;
    swap(items, low, high);
  }
}

function heapsort(items: Timed[], start: number, length: number): void {
  for (let node = (length >> 1) - 1; node >= 0; node--) sift(items, start, node, length);
  for (let last = length - 1; last > 0; last--) {
    swap(items, start, start + last);
    sift(items, start, 0, last);
  }
}

/** Sinks the item at `top` all the way to a leaf, and then lets it rise to its place. */
function sift(items: Timed[], start: number, top: number, length: number): void {
  let node = top;
  for (let left = 2 * node + 1; left < length; left = 2 * node + 1) {
    const child = left + 1 === length || isAhead(items, start + left + 1, start + left) ? left : left + 1;
    swap(items, start + node, start + child);
    node = child;
  }
  for (; node > top && isAhead(items, start + ((node - 1) >> 1), start + node); node = (node - 1) >> 1) {
    swap(items, start + node, start + ((node - 1) >> 1));
  }
}

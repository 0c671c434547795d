import type { Direction } from "./directions.js";
import type { OrderBook } from "./order-book.js";
import type { TrackedAnt } from "./tracked-ant.js";
import type { Wish } from "./types.js";

interface Attempt {
  readonly ant: TrackedAnt;
  readonly directions: readonly Direction[];
  /** The index of the direction being tried. */
  choice: number;
  /** Its place in the chain while it waits for the ant ahead, or -1. */
  depth: number;
}

/** Earlier wishes win contested squares. An ant in the way is moved first, if it has a wish of its own. */
export function grantWishes(book: OrderBook, wishes: readonly Wish[]): void {
  const attempts: Map<TrackedAnt, Attempt> = new Map();
  for (const wish of wishes) {
    const ant = book.idle(wish.ant);
    if (ant && !attempts.has(ant))
      attempts.set(ant, { ant, directions: wish.directions, choice: 0, depth: -1 });
  }
  const chain: Attempt[] = [];
  for (const first of attempts.values()) {
    if (first.ant.order !== null) continue;
    join(chain, first);
    while (chain.length > 0) advance(book, attempts, chain);
  }
}

function join(chain: Attempt[], attempt: Attempt): void {
  attempt.depth = chain.push(attempt) - 1;
}

/** Looks at the front ant's choice. A loop, not recursion, since a column may be thousands of ants long. */
function advance(book: OrderBook, attempts: ReadonlyMap<TrackedAnt, Attempt>, chain: Attempt[]): void {
  const front = chain[chain.length - 1];
  if (front.choice === front.directions.length) {
    front.depth = -1;
    chain.pop();
    return;
  }
  const square = book.target(front.ant, front.directions[front.choice]);
  const holder = book.holder(square);
  const ahead = holder && attempts.get(holder);
  if (!book.isOpen(square) || ahead === undefined) front.choice++;
  else if (ahead === null) moveFrom(book, chain, 0);
  else if (ahead.depth >= 0) moveFrom(book, chain, ahead.depth);
  else if (ahead.choice < ahead.directions.length) join(chain, ahead);
  else front.choice++;
}

/** Moves the chain's ants from the front back to this depth: a whole column, or the part that is a ring. */
function moveFrom(book: OrderBook, chain: Attempt[], depth: number): void {
  while (chain.length > depth) {
    const { ant, directions, choice } = chain.pop() as Attempt;
    book.enter(ant, directions[choice]);
  }
}

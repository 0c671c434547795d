import { Random } from "../../core/random.js";

/**
 * Who meets in each round: the bot with the fewest games, and those it has met least. It looks at no
 * result, so any number of rounds can be played at once. `meetings` is updated as rounds are drawn.
 */
export function* drawPairings(
  pool: readonly number[],
  seats: number,
  meetings: number[][],
  seed: number,
): Generator<number[], never> {
  const random = new Random(seed);
  for (;;) {
    const waiting = random.shuffle([...pool]);
    const table: number[] = [];
    const familiarity = (bot: number): number =>
      table.reduce((sum: number, seated: number): number => sum + meetings[bot][seated], 0);
    while (table.length < seats) {
      waiting.sort(
        (one: number, other: number): number =>
          familiarity(one) - familiarity(other) || meetings[one][one] - meetings[other][other],
      );
      table.push(waiting.shift() as number);
    }
    for (const bot of table) for (const rival of table) meetings[bot][rival] += seats;
    yield table;
  }
}

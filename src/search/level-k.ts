export interface LevelKOptions {
  readonly me: number;
  readonly rivals: readonly number[];
  /** The highest level. */
  readonly depth: number;
}

/** A player's guesses so far, from level 1 up. */
export type GuessesOf<Guess> = (player: number) => readonly Guess[];

/**
 * Level-k reasoning. `respond` plays a player's turn against what is expected of the others: at level 1 their habits
 * alone, and at each further level also their guesses of all the levels below.
 */
export function levelK<Guess>(
  { me, rivals, depth }: LevelKOptions,
  respond: (player: number, lower: GuessesOf<Guess>, level: number) => Guess,
): GuessesOf<Guess> {
  if (!(Number.isInteger(depth) && depth >= 0))
    throw new RangeError(`depth must be a whole number, not ${depth}`);
  const others = [...new Set(rivals)].filter((player) => player !== me);
  const guesses = new Map<number, readonly Guess[]>();
  const guessesOf = (player: number): readonly Guess[] => guesses.get(player) ?? [];
  for (let level = 1; level <= depth && others.length > 0; level++) {
    // Nobody would answer our own guess of the last level.
    const players = level < depth ? [...others, me] : others;
    const made = players.map((player) => respond(player, guessesOf, level));
    for (const [index, player] of players.entries()) guesses.set(player, [...guessesOf(player), made[index]]);
  }
  return guessesOf;
}

/** What ranks a player. */
export interface Career {
  readonly id: number;
  /** The turn in which it was beaten or ejected (0 is the set-up), or null while it lives. */
  readonly diedIn: number | null;
  readonly territory: number;
  /** Over all turns played. */
  readonly territorySum: number;
}

/** There are no draws: a full tie goes to the higher id. */
function bestFirst(first: Career, second: Career): number {
  const lifespan = ({ diedIn }: Career): number => diedIn ?? Number.MAX_SAFE_INTEGER;
  return (
    lifespan(second) - lifespan(first) ||
    second.territory - first.territory ||
    second.territorySum - first.territorySum ||
    second.id - first.id
  );
}

/** In the order given; 1 is best. */
export function ranksOf(careers: readonly Career[]): number[] {
  const ranking = careers.toSorted(bestFirst);
  return careers.map((career: Career): number => ranking.indexOf(career) + 1);
}

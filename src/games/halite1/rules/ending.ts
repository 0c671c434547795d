import { type Frame, NEUTRAL, type Terrain, turnLimit } from "../board.js";

export interface Progress {
  readonly playerCount: number;
  readonly livingCount: number;
  readonly turnsPlayed: number;
  readonly maxTurns?: number;
}

export function isFinished(terrain: Terrain, { owners }: Frame, progress: Progress): boolean {
  const { playerCount, livingCount, turnsPlayed, maxTurns = Number.POSITIVE_INFINITY } = progress;
  if (turnsPlayed >= Math.min(maxTurns, turnLimit(terrain))) return true;
  if (playerCount > 1) return livingCount < 2;
  // A lone bot's game lasts while there is production to take, even if the bot is out.
  const isWorthTaking = (owner: number, square: number): boolean =>
    owner === NEUTRAL && terrain.productions[square] > 0;
  return turnsPlayed > 0 && !owners.some(isWorthTaking);
}

/** What ranks a player. */
export interface Career {
  readonly id: number;
  /** The turn in which it was beaten or ejected (0 is the set-up), or null while it lives. */
  diedIn: number | null;
  territory: number;
  /** Over all turns played. */
  territorySum: number;
}

/** There are no draws: a full tie goes to the higher id. */
export function bestFirst(first: Career, second: Career): number {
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

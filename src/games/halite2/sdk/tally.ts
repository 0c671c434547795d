import type { Halite2Message } from "../protocol/message.js";

/** What a simulation needs of earlier turns, and no state line says. Lists are by player. */
export interface Tally {
  readonly nextShipId: number;
  readonly built: readonly number[];
  /** The last turn after which the player had ships. */
  readonly lasted: readonly number[];
}

/** A ship is built at the very end of a turn, so every one shows in a state line. */
export function updateTally(
  before: Tally | null,
  { ships, playerCount }: Halite2Message,
  number: number,
): Tally {
  const built = before?.built.slice() ?? new Array<number>(playerCount).fill(0);
  const lasted = before?.lasted.slice() ?? new Array<number>(playerCount).fill(-1);
  let nextShipId = before?.nextShipId ?? 0;
  const firstNewId = before?.nextShipId ?? Number.POSITIVE_INFINITY;
  const lastTurn = Math.max(0, number - 1);
  for (let index = 0; index < ships.length; index++) {
    const { id, owner } = ships[index];
    lasted[owner] = lastTurn;
    if (id >= firstNewId) built[owner]++;
    if (id >= nextShipId) nextShipId = id + 1;
  }
  return { nextShipId, built, lasted };
}

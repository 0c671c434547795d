import { type Expansion, NEUTRAL, type Square } from "halyard/halite1";
import type { ChampionTurn } from "../parameters.js";

/**
 * The strength that keeps us from looking like prey to a neighbour next turn. Bots judge that by total strength or by
 * strength per square, so it is a share of whichever asks for more.
 */
export function reserveAgainst(turn: ChampionTurn, neighbour: number): number {
  const { reserveShare, reserveSpread } = turn.parameters;
  const { strength, production, territory } = turn.totals(neighbour);
  const spread = Math.min(reserveSpread, (turn.mySquares.length + 1) / territory);
  return reserveShare * (strength + production) * Math.max(1, spread);
}

/** Calls off the dearest captures until the reserve is safe. Returns `closed`, with the land that we cannot afford. */
export function keepReserve(
  turn: ChampionTurn,
  { prices }: Expansion,
  reserve: number,
  closed: Uint8Array,
): Uint8Array {
  if (reserve === 0) return closed;
  const endOf = (square: Square): Square => turn.neighbour(square, turn.orderOf(square));
  let spare = -reserve;
  for (const square of turn.mySquares)
    spare += square.strength + (endOf(square) === square ? square.production : 0);
  const targets = new Set(turn.mySquares.map(endOf).filter(({ isMine }: Square): boolean => !isMine));
  const afforded = new Set<Square>();
  for (const target of [...targets].sort((a, b) => prices[a.index] - prices[b.index])) {
    spare -= target.strength;
    if (spare >= 0) afforded.add(target);
  }
  const barred = closed.slice();
  for (const square of turn.squares) {
    if (square.owner === NEUTRAL && square.strength > Math.max(0, spare) && !afforded.has(square))
      barred[square.index] = 1;
  }
  for (const square of turn.mySquares) {
    const end = endOf(square);
    if (!end.isMine && barred[end.index]) turn.move(square, "still");
  }
  return barred;
}

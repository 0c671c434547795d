import type { Ship } from "../sdk/bodies.js";
import type { Turn } from "../sdk/turn.js";

/** Lists and counts of nearby ships stop here. */
export const CROWD = 6;
export const OUR_ARMED = { owner: "me", docked: false } as const;
export const THEIR_ARMED = { owner: "enemy", docked: false } as const;

/** The ships about one of ours, nearest first. */
export interface Company {
  /** Our three nearest, docked or not. */
  readonly neighbours: readonly Ship[];
  /** Undocked ones. */
  readonly friends: readonly Ship[];
  readonly enemies: readonly Ship[];
}

export function companiesOf(
  turn: Turn<string>,
  ships: readonly Ship[],
  neighboursOf: (row: number) => readonly Ship[],
): Company[] {
  const friends = turn.nearestEach(ships, CROWD, OUR_ARMED);
  const enemies = turn.nearestEach(ships, CROWD, THEIR_ARMED);
  return ships.map(
    (_ship: Ship, row: number): Company => ({
      neighbours: neighboursOf(row),
      friends: friends[row],
      enemies: enemies[row],
    }),
  );
}

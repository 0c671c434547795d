/** One unit's part in another's death. */
export interface Culprit {
  /** As the game numbers its players. */
  readonly player: number;
  readonly text: string;
}

const LIST: Intl.ListFormat = new Intl.ListFormat("en-GB");

export function listed(items: readonly string[]): string {
  return LIST.format(items);
}

/** Such as "player 1's ship 4 and ship 9, and its own side's ship 2". */
export function blame(culprits: readonly Culprit[], victimsPlayer: number | null): string {
  const byPlayer = new Map<number, string[]>();
  for (const { player, text } of culprits) byPlayer.set(player, [...(byPlayer.get(player) ?? []), text]);
  return [...byPlayer]
    .map(
      ([player, texts]: [number, string[]]): string =>
        `${player === victimsPlayer ? "its own side's" : `player ${player}'s`} ${listed(texts)}`,
    )
    .join(", and ");
}

/** For a replay that came without the notes that `play` writes. */
export const EJECTED = "is ejected for a crash, a timeout or a bad reply; the replay does not say which";

import type { Standing } from "../../core/match.js";

type Finish = Pick<Standing, "rank" | "ejected">;

/**
 * Each seat's place, from 1, with ties sharing the mean of their places. An ejected bot comes after
 * every bot that was not, even where the game's own ranking would let it keep a lead.
 */
export function placesOf(seats: readonly Finish[]): number[] {
  const keys = seats.map(({ rank, ejected }: Finish): number => rank + (ejected === null ? 0 : seats.length));
  return keys.map((own: number): number =>
    keys.reduce((place: number, other: number): number => place + pointsAgainst(other, own), 0.5),
  );
}

/** 1 for the better place, a half for the same, 0 for the worse. */
export function pointsAgainst(place: number, rivalPlace: number): number {
  return (1 + Math.sign(rivalPlace - place)) / 2;
}

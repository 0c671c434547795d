import type { Death, Highlight } from "../../core/film.js";
import type { Theatre } from "./theatre.js";

export type Direction = 1 | -1;

// A jump stops on the board that the bots saw in that turn: their orders and drawings explain what follows.

export function jumpToHighlight(theatre: Theatre, direction: Direction): void {
  const highlight = nearest<Highlight>(theatre.data.film.highlights, theatre, direction);
  if (highlight === undefined) return;
  theatre.playback.seek(highlight.turn - 1);
  if (highlight.at) theatre.camera.reveal(highlight.at);
}

export function jumpToAnyDeath(theatre: Theatre, direction: Direction): void {
  const death = nearest<Death>(theatre.data.film.deaths, theatre, direction);
  if (death !== undefined) jumpToDeath(theatre, death);
}

export function jumpToDeath(theatre: Theatre, { turn, subject }: Death): void {
  theatre.playback.seek(turn - 1);
  theatre.selected = subject;
  const { at } = theatre.painter.inspect(subject, theatre.moment);
  if (at !== null) theatre.camera.reveal(at);
}

export function deathOfSelected({ data, selected }: Theatre): Death | undefined {
  return data.film.deaths.find((death: Death): boolean => death.subject === selected);
}

function nearest<Item extends { readonly turn: number }>(
  items: readonly Item[],
  { playback }: Theatre,
  direction: Direction,
): Item | undefined {
  const distanceTo = (item: Item): number => (item.turn - (playback.frame + 1)) * direction;
  return items
    .filter((item: Item): boolean => distanceTo(item) > 0)
    .sort((first: Item, second: Item): number => distanceTo(first) - distanceTo(second))[0];
}

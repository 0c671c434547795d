import type { Highlight } from "../../core/film.js";
import type { Death, Found } from "../../drawing/painter.js";
import type { Theatre } from "./theatre.js";

export type Direction = 1 | -1;

// A jump stops on the board that the bots saw in that turn: their orders and drawings explain what follows.

export function jumpToNextHighlight(theatre: Theatre, direction: Direction): void {
  const distanceTo = ({ turn }: Highlight): number => (turn - (theatre.playback.frame + 1)) * direction;
  const [highlight] = theatre.data.film.highlights
    .filter((each: Highlight): boolean => distanceTo(each) > 0)
    .sort((first: Highlight, second: Highlight): number => distanceTo(first) - distanceTo(second));
  if (highlight !== undefined) jumpToHighlight(theatre, highlight);
}

export function jumpToHighlight(theatre: Theatre, { turn, at }: Highlight): void {
  theatre.playback.seek(turn - 1);
  if (at === undefined) return;
  theatre.follow(false);
  theatre.camera.reveal(at);
}

export function jumpToNextDeath(theatre: Theatre, direction: Direction): void {
  const { playback, data } = theatre;
  for (let turn = playback.frame + 1 + direction; turn >= 1 && turn <= data.turnCount; turn += direction) {
    const [death] = deathsShownIn(theatre, turn);
    if (death === undefined) continue;
    jumpToDeath(theatre, death);
    return;
  }
}

export function jumpToDeath(theatre: Theatre, { turn, subject }: Death): void {
  jumpToUnit(theatre, { subject, frame: turn - 1 });
}

export function jumpToUnit(theatre: Theatre, { subject, frame }: Found): void {
  theatre.playback.seek(frame);
  theatre.selected = subject;
  const { at } = theatre.painter.inspect(subject, theatre.moment);
  if (at !== null) theatre.camera.reveal(at);
}

export function deathsShownIn({ painter, mourned }: Theatre, turn: number): Death[] {
  return painter.deathsIn(turn).filter(({ seat }: Death): boolean => mourned === null || seat === mourned);
}

export function deathOfSelected({ painter, selected, playback }: Theatre): Death | undefined {
  return selected === null ? undefined : painter.deathOf(selected, playback.frame);
}

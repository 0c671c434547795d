import type { Found } from "../../drawing/painter.js";
import { byId } from "./dom.js";
import { jumpToUnit } from "./jumps.js";
import type { Theatre } from "./theatre.js";

/** The box that finds a unit by what a log calls it. */
export function mountFinder(theatre: Theatre): void {
  const box = byId<HTMLInputElement>("find");
  box.placeholder = `Find ${theatre.painter.findHint}`;
  box.addEventListener("input", (): void => box.setCustomValidity(""));
  box.addEventListener("keydown", ({ key }: KeyboardEvent): void => {
    if (key === "Escape") box.blur();
  });
  byId("finder").addEventListener("submit", (event: SubmitEvent): void => {
    event.preventDefault();
    const matches = findUnits(theatre, box.value);
    if (matches.length === 0) {
      box.setCustomValidity(`This game has no such unit. Try: ${theatre.painter.findHint}`);
      box.reportValidity();
      return;
    }
    // The keys go back to the player, unless Enter has more to show.
    if (matches.length === 1) box.blur();
    theatre.act((): void => jumpToUnit(theatre, choose(theatre, matches)));
  });
}

export function findUnits({ painter, playback }: Theatre, text: string): Found[] {
  const words = text.toLowerCase().match(/[a-z]+/g) ?? [];
  const numbers = (text.match(/\d+/g) ?? []).map(Number);
  return painter.find({ words, numbers }, playback.frame);
}

/** The match after the selected one, or else that of the player being watched. */
function choose(theatre: Theatre, matches: readonly Found[]): Found {
  const shown = matches.findIndex(({ subject }: Found): boolean => subject === theatre.selected);
  if (shown >= 0) return matches[(shown + 1) % matches.length];
  const watched = theatre.viewpoint ?? theatre.spotlight ?? theatre.mourned;
  const isWatched = ({ subject }: Found): boolean =>
    theatre.painter.inspect(subject, theatre.moment).seat === watched;
  return matches.find(isWatched) ?? matches[0];
}

import type { Series } from "../../core/film.js";
import { PLAYER_COLORS } from "../../drawing/palette.js";
import { byId, element, formatValue, nameTag, swatch } from "./dom.js";
import type { Theatre } from "./theatre.js";
import { switchButton } from "./toolbar.js";

/** Each player's final rank, and the charts' values in this turn. A click on a name dims the others. */
export function mountScoreboard(theatre: Theatre, series: readonly Series[]): void {
  const table = byId<HTMLTableElement>("players");
  const headings = ["Player", ...series.map(({ label }: Series): string => label), "Rank"];
  table
    .createTHead()
    .append(element("tr", "", ...headings.map((text: string): Node => element("th", "", text))));
  const body = table.createTBody();
  for (const seat of theatre.data.players.keys()) {
    const row = body.insertRow();
    row.insertCell().append(spotlightButton(theatre, seat));
    for (const { values } of series) {
      const cell = row.insertCell();
      theatre.onTurn((): void => {
        cell.textContent = formatValue(values[seat][theatre.playback.frame]);
      });
    }
    const rank = theatre.data.film.ranks[seat];
    row.insertCell().append(element("span", rank === 1 ? "rank is-first" : "rank", String(rank)));
  }
}

function spotlightButton(theatre: Theatre, seat: number): HTMLElement {
  const { id, name } = theatre.data.players[seat];
  const isOn = (): boolean => theatre.spotlight === seat;
  const content = [swatch(PLAYER_COLORS[seat]), element("small", "", String(id)), nameTag(name)];
  const button = switchButton(theatre, content, isOn, (): void => {
    theatre.spotlight = isOn() ? null : seat;
  });
  button.className = "player";
  return button;
}

import type { Highlight } from "../../core/film.js";
import type { Death } from "../../drawing/painter.js";
import { PLAYER_COLORS } from "../../drawing/palette.js";
import { byId, element, nameTag, swatch } from "./dom.js";
import { deathsShownIn, jumpToDeath, jumpToHighlight } from "./jumps.js";
import type { Theatre } from "./theatre.js";
import { mountSeatMenu } from "./toolbar.js";

/** The list of all that happens in this turn. A click on a row shows the place or the unit. */
export function mountEvents(theatre: Theatre): void {
  const { playback, data } = theatre;
  const list = byId("events");
  mountSeatMenu(theatre, "mourned", "Deaths of");
  let listedFor = "";
  theatre.onTurn((): void => {
    const key = [playback.frame, playback.isPlaying, theatre.mourned].join();
    // A list that is left alone keeps its focus and its scroll.
    if (key === listedFor) return;
    listedFor = key;
    const turn = playback.frame + 1;
    const highlights = data.film.highlights.filter(
      (highlight: Highlight): boolean => highlight.turn === turn,
    );
    // Nobody can read a battle's deaths as they fly past.
    const deaths = playback.isPlaying ? [] : deathsShownIn(theatre, turn);
    const rows = [
      ...highlights.map((highlight: Highlight): HTMLElement => highlightRow(theatre, highlight)),
      ...deaths.map((death: Death): HTMLElement => deathRow(theatre, death)),
    ];
    byId("event-count").textContent = rows.length === 0 ? "" : ` (${rows.length})`;
    if (rows.length > 0 || list.hasChildNodes()) list.replaceChildren(...rows);
    if (!playback.isPlaying) list.scrollTop = 0;
  });
}

function highlightRow(theatre: Theatre, highlight: Highlight): HTMLElement {
  const { seat, text, isExit } = highlight;
  const go = (): void => jumpToHighlight(theatre, highlight);
  if (seat === null) return row(theatre, null, [text], go);
  const reason = isExit ? theatre.data.notes?.seats[seat].ejected : undefined;
  const name = nameTag(theatre.data.players[seat].name);
  return row(theatre, seat, [name, " ", reason === undefined ? text : `is ejected: ${reason}`], go);
}

function deathRow(theatre: Theatre, death: Death): HTMLElement {
  const content = [element("b", "", death.title), " ", death.cause];
  return row(theatre, death.seat, content, (): void => jumpToDeath(theatre, death));
}

function row(
  theatre: Theatre,
  seat: number | null,
  content: readonly (Node | string)[],
  go: () => void,
): HTMLElement {
  const color = seat === null ? "transparent" : PLAYER_COLORS[seat];
  const button = element("button", "event", swatch(color), element("span", "", ...content));
  button.addEventListener("click", (): void => theatre.act(go));
  return button;
}

import type { Point } from "../../core/annotations.js";
import type { Fact } from "../../drawing/painter.js";
import { PLAYER_COLORS } from "../../drawing/palette.js";
import { byId, element, formatNumber, nameTag, swatch } from "./dom.js";
import { heatAt } from "./heat.js";
import { deathOfSelected } from "./jumps.js";
import type { ShownMark } from "./layers.js";
import type { Theatre } from "./theatre.js";

/** How far a note's point may be from its unit. */
const NOTE_REACH = 0.5;
const MOST_NOTES = 100;
const LONGEST_VALUE_BESIDE_ITS_LABEL = 30;

/** The card that describes the selected unit, with the bots' notes on it. */
export function mountInspector(theatre: Theatre): void {
  theatre.onTurn((): void => {
    byId("inspector").hidden = theatre.selected === null;
    if (theatre.selected !== null) describe(theatre, theatre.selected);
  });
}

function describe(theatre: Theatre, subject: number): void {
  const moment = { ...theatre.moment, progress: 0 };
  const { title, seat, at, facts } = theatre.painter.inspect(subject, moment);
  const marks = theatre.layers.shownAt(moment);
  byId("subject").textContent = title;
  const owner = seat === null ? [] : [swatch(PLAYER_COLORS[seat]), nameTag(theatre.data.players[seat].name)];
  byId("owner").replaceChildren(...owner);
  byId("facts").replaceChildren(
    ...[...facts, ...heatFacts(theatre, marks, at)].flatMap(([label, value]: Fact): Node[] => {
      const style = String(value).length > LONGEST_VALUE_BESIDE_ITS_LABEL ? "is-long" : "";
      return [element("dt", style, label), element("dd", style, String(value))];
    }),
  );
  const isOnSubject = ({ mark }: ShownMark): boolean =>
    mark.kind === "note" && theatre.painter.pick(mark.at, NOTE_REACH, moment) === subject;
  byId("notes").replaceChildren(...marks.filter(isOnSubject).slice(0, MOST_NOTES).map(noteCard));
  byId("follow").ariaPressed = String(theatre.isFollowing);
  describeFate(theatre);
}

function describeFate(theatre: Theatre): void {
  const death = deathOfSelected(theatre);
  const turn = theatre.playback.frame + 1;
  byId("cause").hidden = death === undefined || death.turn > turn;
  byId("fate").hidden = death === undefined || death.turn === turn;
  if (death === undefined) return;
  byId("cause").textContent =
    `In ${death.turn === turn ? "this turn" : `turn ${death.turn}`} it ${death.cause}.`;
  byId("fate").textContent = `Go to its death in turn ${death.turn}`;
}

function noteCard({ layer, mark }: ShownMark): HTMLElement {
  const card = element("p", "note", mark.kind === "note" ? mark.text : "");
  // A style ignores a colour that it cannot read, and so keeps the player's.
  card.style.borderLeftColor = PLAYER_COLORS[layer.seat];
  if (mark.color) card.style.borderLeftColor = mark.color;
  return card;
}

function heatFacts({ data }: Theatre, marks: readonly ShownMark[], at: Point | null): Fact[] {
  return marks.flatMap(({ layer, mark }: ShownMark): Fact[] => {
    const value = mark.kind === "heat" && at !== null ? heatAt(mark, data.film, at) : null;
    return value === null
      ? []
      : [[`${layer.name} (${data.players[layer.seat].id})`, `≈ ${formatNumber(value)}`]];
  });
}

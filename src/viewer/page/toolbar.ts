import { PLAYER_COLORS } from "../../drawing/palette.js";
import { byId, element, nameTag, swatch } from "./dom.js";
import type { Layer } from "./layers.js";
import type { Theatre } from "./theatre.js";

/** A bot that names a layer after each of its units would otherwise bury the page in buttons. */
const MOST_LAYER_BUTTONS = 200;

/** The heading, and the switches for overlays, fog and the bots' layers. */
export function mountToolbar(theatre: Theatre): void {
  const { title, film, players } = theatre.data;
  const names = players.map(({ name }: { name: string }): string => name);
  document.title = `${names.join(" v ")} · ${title}`;
  byId("title").textContent = title;
  byId("captions").textContent = [`${film.width}×${film.height}`, ...film.captions].join(" · ");
  for (const { name } of theatre.painter.overlays) {
    const isOn = (): boolean => theatre.overlays.has(name);
    byId("overlays").append(switchButton(theatre, [name], isOn, (): void => toggleOverlay(theatre, name)));
  }
  if (theatre.painter.hasFog) mountSeatMenu(theatre, "viewpoint", "Fog of");
  mountLayers(theatre, names);
}

export function toggleOverlay({ overlays }: Theatre, name: string): void {
  if (!overlays.delete(name)) overlays.add(name);
}

export function switchButton(
  theatre: Theatre,
  content: readonly (Node | string)[],
  isOn: () => boolean,
  flip: () => void,
): HTMLButtonElement {
  const button = element("button", "chip", ...content);
  button.addEventListener("click", (): void => theatre.act(flip));
  theatre.onTurn((): void => {
    if (button.ariaPressed !== String(isOn())) button.ariaPressed = String(isOn());
  });
  return button;
}

/** A menu whose first entry is for nobody. It has the id of the field that it sets. */
export function mountSeatMenu(theatre: Theatre, field: "viewpoint" | "mourned", prefix: string): void {
  const menu = byId<HTMLSelectElement>(field);
  menu.hidden = false;
  for (const { id, name } of theatre.data.players) menu.add(new Option(`${prefix} ${id}: ${name}`));
  menu.addEventListener("change", (): void =>
    theatre.act((): void => {
      theatre[field] = menu.selectedIndex === 0 ? null : menu.selectedIndex - 1;
    }),
  );
  theatre.onTurn((): void => {
    menu.selectedIndex = (theatre[field] ?? -1) + 1;
  });
}

function mountLayers(theatre: Theatre, names: readonly string[]): void {
  theatre.layers.bySeat.forEach((byName: Map<string, Layer>, seat: number): void => {
    const layers = [...byName.values()];
    if (layers.length === 0) return;
    const row = element(
      "div",
      "layer-row",
      layerButton(theatre, [swatch(PLAYER_COLORS[seat]), nameTag(names[seat])], layers),
    );
    for (const layer of layers.slice(0, MOST_LAYER_BUTTONS)) {
      row.append(layerButton(theatre, [nameTag(layer.name)], [layer]));
    }
    byId("layers").append(row);
    byId("drawings").hidden = false;
  });
  const fullAtTurn = theatre.data.notes?.fullAtTurn ?? null;
  if (fullAtTurn === null) return;
  byId("layers").append(
    element("p", "remark", `The drawings reached their size limit in turn ${fullAtTurn}.`),
  );
  byId("drawings").hidden = false;
}

function layerButton(theatre: Theatre, content: readonly Node[], layers: readonly Layer[]): HTMLElement {
  const isOn = (): boolean => layers.some((layer: Layer): boolean => layer.isShown);
  return switchButton(theatre, content, isOn, (): void => {
    const isShown = !isOn();
    for (const layer of layers) layer.isShown = isShown;
  });
}

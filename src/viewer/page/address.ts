import type { Overlay } from "../../drawing/painter.js";
import { findUnits } from "./finder.js";
import type { Layer } from "./layers.js";
import type { Theatre } from "./theatre.js";

/** Browsers refuse to change the address more than a few times a second. */
const PAUSE_MS = 150;

/** The keys that hold a player's id, and the seats that they stand for. */
const PLAYER_KEYS: Readonly<Record<string, "viewpoint" | "spotlight" | "mourned">> = {
  fog: "viewpoint",
  player: "spotlight",
  deaths: "mourned",
};

/** Keeps the state of a paused page after the `#` of its address, and restores it from there. */
export function mountAddress(theatre: Theatre): void {
  let timer: ReturnType<typeof setTimeout> | undefined;
  const open = (): void => {
    clearTimeout(timer);
    theatre.act((): void => restore(theatre, new URLSearchParams(location.hash.slice(1))));
  };
  if (location.hash !== "") open();
  addEventListener("hashchange", open);
  theatre.onTick((): void => {
    clearTimeout(timer);
    if (theatre.playback.isMoving) return;
    const before = location.hash;
    timer = setTimeout((): void => {
      // An address that was typed meanwhile has yet to be read.
      if (location.hash === before) history.replaceState(null, "", `#${describe(theatre)}`);
    }, PAUSE_MS);
  });
}

function describe(theatre: Theatre): string {
  const { selected, painter, camera, data } = theatre;
  const keys = new URLSearchParams({ turn: String(theatre.playback.frame + 1) });
  if (selected !== null) keys.set("unit", painter.inspect(selected, theatre.moment).key);
  if (theatre.isFollowing) keys.set("follow", "1");
  const { view } = camera;
  const short = (value: number): number => Number(value.toFixed(2));
  if (view !== null) keys.set("view", [view.x, view.y, view.zoom].map(short).join());
  for (const [key, field] of Object.entries(PLAYER_KEYS)) {
    const seat = theatre[field];
    if (seat !== null) keys.set(key, String(data.players[seat].id));
  }
  const isOn = ({ name }: Overlay): boolean => theatre.overlays.has(name);
  if (painter.overlays.some((overlay: Overlay): boolean => isOn(overlay) !== overlay.isOnAtFirst)) {
    const numbers = painter.overlays.map((overlay: Overlay, index: number): string =>
      isOn(overlay) ? `${index + 1}` : "",
    );
    keys.set("overlays", numbers.join(""));
  }
  for (const [key, layer] of layersOf(theatre)) if (!layer.isShown) keys.append("hide", key);
  return keys.toString().replaceAll("%2C", ",");
}

/** A key that is missing or makes no sense leaves its part as the page opens. */
function restore(theatre: Theatre, keys: URLSearchParams): void {
  const { playback, painter, camera, overlays, data } = theatre;
  playback.seek((Number(keys.get("turn")) || 1) - 1);
  theatre.selected = findUnits(theatre, keys.get("unit") ?? "")[0]?.subject ?? null;
  theatre.isFollowing = theatre.selected !== null && keys.get("follow") === "1";
  const [x, y, zoom] = (keys.get("view") ?? "").split(",").map(Number);
  camera.reset();
  if ([x, y, zoom].every(Number.isFinite)) camera.show({ x, y, zoom });
  for (const [key, field] of Object.entries(PLAYER_KEYS)) {
    const seat = data.players.findIndex(({ id }: { id: number }): boolean => String(id) === keys.get(key));
    theatre[field] = seat < 0 ? null : seat;
  }
  if (!painter.hasFog) theatre.viewpoint = null;
  overlays.clear();
  painter.overlays.forEach(({ name, isOnAtFirst }: Overlay, index: number): void => {
    if (keys.get("overlays")?.includes(`${index + 1}`) ?? isOnAtFirst) overlays.add(name);
  });
  for (const [key, layer] of layersOf(theatre)) layer.isShown = !keys.has("hide", key);
}

function layersOf({ layers, data }: Theatre): [key: string, layer: Layer][] {
  return layers.bySeat
    .flatMap((byName: Map<string, Layer>): Layer[] => [...byName.values()])
    .map((layer: Layer): [string, Layer] => [`${data.players[layer.seat].id}-${layer.name}`, layer]);
}

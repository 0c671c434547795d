import type { Overlay } from "../../drawing/painter.js";
import { byId, element } from "./dom.js";
import { deathOfSelected, jumpToDeath, jumpToNextDeath, jumpToNextHighlight } from "./jumps.js";
import type { Theatre } from "./theatre.js";
import { toggleOverlay } from "./toolbar.js";

interface Command {
  /** As `KeyboardEvent.key`, after `Shift+` where the key's name does not show the shift. */
  readonly keys: readonly string[];
  /** The id of the button that does the same. */
  readonly button?: string;
  readonly help: string;
  run(): void;
}

const KEY_CAPS: Readonly<Record<string, string>> = { " ": "Space", ArrowLeft: "←", ArrowRight: "→" };

/** On the whole map there is nowhere for the camera to go. */
const FOLLOWING_ZOOM = 3;

/** Binds each command to its keys and its button, and lists it in the help. */
export function mountCommands(theatre: Theatre): void {
  const commands = [...timeCommands(theatre), ...jumpCommands(theatre), ...viewCommands(theatre)];
  for (const { keys, button, help, run } of commands) {
    byId("keys").append(element("dt", "", element("kbd", "", capOf(keys[0]))), element("dd", "", help));
    if (button === undefined) continue;
    Object.assign(byId(button), { title: `${help} (${capOf(keys[0])})`, ariaLabel: help });
    byId(button).addEventListener("click", (): void => theatre.act(run));
  }
  // A control that kept the focus after a click would take the space bar for itself.
  document.addEventListener("click", (event: MouseEvent): void => {
    if (event.detail > 0) (event.target as Element).closest("button")?.blur();
  });
  document.addEventListener("keydown", (event: KeyboardEvent): void => {
    if (event.ctrlKey || event.metaKey || event.altKey || belongsToFocus(event)) return;
    const key = keyOf(event);
    const command = commands.find(({ keys }: Command): boolean => keys.includes(key));
    if (command === undefined) return;
    event.preventDefault();
    theatre.act(command.run);
  });
}

/** A letter's case follows Shift alone, so that Caps Lock changes nothing. */
function keyOf({ key, shiftKey }: KeyboardEvent): string {
  if (/^[a-z]$/i.test(key)) return shiftKey ? key.toUpperCase() : key.toLowerCase();
  return shiftKey && key.startsWith("Arrow") ? `Shift+${key}` : key;
}

function belongsToFocus({ key, target }: KeyboardEvent): boolean {
  if (byId<HTMLDialogElement>("help").open || target === byId("find")) return true;
  return key === " " && (target as Element).matches("button");
}

function capOf(key: string): string {
  return key
    .replace(/^[A-Z]$/, "Shift+$&")
    .replace(/ |Arrow\w+|\b[a-z]$/, (name: string): string => KEY_CAPS[name] ?? name.toUpperCase());
}

function timeCommands({ playback, data }: Theatre): Command[] {
  return [
    { keys: [" "], button: "play", help: "Play or pause", run: (): void => playback.toggle() },
    { keys: ["ArrowLeft"], button: "back", help: "One turn back", run: (): void => playback.step(-1) },
    { keys: ["ArrowRight"], button: "forward", help: "One turn on", run: (): void => playback.step(1) },
    { keys: ["Shift+ArrowLeft"], help: "Ten turns back", run: (): void => playback.step(-10) },
    { keys: ["Shift+ArrowRight"], help: "Ten turns on", run: (): void => playback.step(10) },
    { keys: ["Home"], help: "First turn", run: (): void => playback.seek(0) },
    { keys: ["End"], help: "Final position", run: (): void => playback.seek(data.turnCount) },
    { keys: ["["], help: "Slower", run: (): void => playback.shiftSpeed(-1) },
    { keys: ["]"], help: "Faster", run: (): void => playback.shiftSpeed(1) },
  ];
}

function jumpCommands(theatre: Theatre): Command[] {
  const toFate = (): void => {
    const death = deathOfSelected(theatre);
    if (death !== undefined) jumpToDeath(theatre, death);
  };
  return [
    {
      keys: ["e"],
      button: "next-event",
      help: "Next event",
      run: (): void => jumpToNextHighlight(theatre, 1),
    },
    { keys: ["E"], help: "Previous event", run: (): void => jumpToNextHighlight(theatre, -1) },
    { keys: ["d"], button: "next-death", help: "Next death", run: (): void => jumpToNextDeath(theatre, 1) },
    { keys: ["D"], help: "Previous death", run: (): void => jumpToNextDeath(theatre, -1) },
    { keys: ["p"], help: "Only the next player's deaths", run: (): void => nextSeat(theatre, "mourned") },
    { keys: ["x"], button: "fate", help: "Death of the inspected unit", run: toFate },
  ];
}

function nextSeat(theatre: Theatre, field: "viewpoint" | "mourned"): void {
  const next = (theatre[field] ?? -1) + 1;
  theatre[field] = next < theatre.data.players.length ? next : null;
}

function viewCommands(theatre: Theatre): Command[] {
  const { camera, painter } = theatre;
  const deselect = (): void => {
    theatre.selected = null;
  };
  const nextViewpoint = (): void => nextSeat(theatre, "viewpoint");
  const toggleFollowing = (): void => {
    theatre.follow(!theatre.isFollowing);
    if (theatre.isFollowing && (camera.view?.zoom ?? 1) === 1) camera.zoomBy(FOLLOWING_ZOOM);
  };
  const showAll = (): void => {
    theatre.follow(false);
    camera.reset();
  };
  const startFinding = (): void => {
    byId("find").focus();
    byId<HTMLInputElement>("find").select();
  };
  const showHelp = (): void => byId<HTMLDialogElement>("help").showModal();
  return [
    { keys: ["+", "="], button: "zoom-in", help: "Zoom in", run: (): void => camera.zoomBy(1.5) },
    { keys: ["-"], button: "zoom-out", help: "Zoom out", run: (): void => camera.zoomBy(1 / 1.5) },
    { keys: ["0"], button: "fit", help: "Whole map", run: showAll },
    { keys: ["/"], help: "Find a unit", run: startFinding },
    { keys: ["c"], button: "follow", help: "Follow the inspected unit", run: toggleFollowing },
    ...painter.overlays.map(
      ({ name }: Overlay, index: number): Command => ({
        keys: [`${index + 1}`],
        help: name,
        run: (): void => toggleOverlay(theatre, name),
      }),
    ),
    ...(painter.hasFog ? [{ keys: ["f"], help: "Next player's fog", run: nextViewpoint }] : []),
    { keys: ["Escape"], button: "close", help: "Stop inspecting", run: deselect },
    { keys: ["?"], button: "show-help", help: "Keys", run: showHelp },
  ];
}

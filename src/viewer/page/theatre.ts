import type { Moment, Overlay, Painter } from "../../drawing/painter.js";
import { PLAYER_COLORS, SHADED_COLOR } from "../../drawing/palette.js";
import type { PageData } from "../page-data.js";
import { Camera } from "./camera.js";
import { Layers } from "./layers.js";
import { Playback } from "./playback.js";

/** A tab in the background gets no frames, and should not skip ahead when it returns. */
const LONGEST_TICK_MS = 250;

/** The page's state. Controls change it through `act`, and every part of the page draws itself from it. */
export class Theatre {
  readonly data: PageData;
  readonly painter: Painter;
  readonly playback: Playback;
  readonly camera: Camera;
  readonly layers: Layers;
  readonly overlays: Set<string>;
  /** Whether the camera keeps to the selected subject. */
  isFollowing: boolean = false;
  /** The seat whose deaths alone are stopped at and listed. */
  mourned: number | null = null;
  viewpoint: number | null = null;
  spotlight: number | null = null;

  private readonly tickListeners: (() => void)[] = [];
  private readonly turnListeners: (() => void)[] = [];
  private selection: { readonly subject: number; readonly frame: number } | null = null;
  private shownFrame: number | null = null;
  private lastTickAt: number | null = null;

  constructor(data: PageData, painter: Painter) {
    this.data = data;
    this.painter = painter;
    const isAnimated = !matchMedia("(prefers-reduced-motion: reduce)").matches;
    this.playback = new Playback(data.turnCount, painter.turnsPerSecond, isAnimated);
    this.camera = new Camera(data.film);
    this.layers = new Layers(data.notes?.seats ?? []);
    this.overlays = new Set(
      painter.overlays.flatMap(({ name, isOnAtFirst }: Overlay): string[] => (isOnAtFirst ? [name] : [])),
    );
  }

  get moment(): Moment {
    const { frame, position } = this.playback;
    return { frame, progress: position - frame, viewpoint: this.viewpoint, isFollowing: this.isFollowing };
  }

  /** A followed piece of a grid takes the selection along from square to square. */
  get selected(): number | null {
    if (this.selection === null) return null;
    const { subject, frame } = this.selection;
    if (!this.isFollowing || frame === this.playback.frame) return subject;
    return this.painter.track?.(subject, frame, this.playback.frame) ?? subject;
  }

  set selected(subject: number | null) {
    this.selection = subject === null ? null : { subject, frame: this.playback.frame };
    if (subject === null) this.isFollowing = false;
  }

  /** Keeps the selection where it has got to. */
  follow(isOn: boolean): void {
    const { selected } = this;
    this.isFollowing = isOn;
    this.selected = selected;
  }

  colorOf(seat: number): string {
    return this.spotlight === null || this.spotlight === seat ? PLAYER_COLORS[seat] : SHADED_COLOR;
  }

  /** For what moves smoothly. */
  onTick(listener: () => void): void {
    this.tickListeners.push(listener);
  }

  /** For what changes only with the turn, or when the user acts. */
  onTurn(listener: () => void): void {
    this.turnListeners.push(listener);
  }

  /** Makes a change and shows it. */
  act(change: () => void): void {
    change();
    this.shownFrame = null;
    if (this.lastTickAt === null) this.requestTick(performance.now());
  }

  private requestTick(now: number): void {
    this.lastTickAt = now;
    requestAnimationFrame((time: number): void => this.tick(time, time - now));
  }

  private tick(now: number, elapsedMs: number): void {
    const { playback } = this;
    playback.advance(Math.min(Math.max(elapsedMs, 0), LONGEST_TICK_MS));
    this.lastTickAt = null;
    if (playback.isMoving) this.requestTick(now);
    this.keepUp();
    for (const listener of this.tickListeners) listener();
    if (this.shownFrame === playback.frame) return;
    this.shownFrame = playback.frame;
    for (const listener of this.turnListeners) listener();
  }

  private keepUp(): void {
    const { selected } = this;
    if (!this.isFollowing || selected === null) return;
    const { at } = this.painter.inspect(selected, this.moment);
    if (at !== null) this.camera.lookAt(at);
  }
}

import { clamp } from "../../drawing/shapes.js";

export const SPEEDS: readonly number[] = [0.25, 0.5, 1, 2, 4, 8];

const STEP_MS = 160;

/** Where in the game the page is, and how that changes with time. */
export class Playback {
  /** In frames, with a fraction while units are on the move. */
  position: number = 0;
  speed: number = 1;
  isPlaying: boolean = false;
  private readonly lastFrame: number;
  private readonly turnsPerSecond: number;
  private readonly isAnimated: boolean;
  /** The frame that a single step is gliding to. */
  private stepTarget: number | null = null;

  constructor(lastFrame: number, turnsPerSecond: number, isAnimated: boolean) {
    this.lastFrame = lastFrame;
    this.turnsPerSecond = turnsPerSecond;
    this.isAnimated = isAnimated;
    this.isPlaying = isAnimated;
  }

  get frame(): number {
    return Math.floor(this.position);
  }

  get isMoving(): boolean {
    return this.isPlaying || this.stepTarget !== null;
  }

  seek(frame: number): void {
    this.position = clamp(Math.round(frame), 0, this.lastFrame);
    this.isPlaying = false;
    this.stepTarget = null;
  }

  step(frames: number): void {
    const from = this.stepTarget ?? this.frame;
    const glides = this.isAnimated && frames === 1 && from < this.lastFrame;
    this.seek(glides ? from : from + frames);
    if (glides) this.stepTarget = from + 1;
  }

  toggle(): void {
    const wasPlaying = this.isPlaying;
    this.seek(this.frame === this.lastFrame ? 0 : this.frame);
    this.isPlaying = !wasPlaying;
  }

  shiftSpeed(notches: number): void {
    this.speed = SPEEDS[clamp(SPEEDS.indexOf(this.speed) + notches, 0, SPEEDS.length - 1)];
  }

  advance(milliseconds: number): void {
    if (!this.isMoving) return;
    const framesPerMs = this.isPlaying ? (this.turnsPerSecond * this.speed) / 1000 : 1 / STEP_MS;
    const end = this.stepTarget ?? this.lastFrame;
    this.position += milliseconds * framesPerMs;
    if (this.position >= end) this.seek(end);
  }
}

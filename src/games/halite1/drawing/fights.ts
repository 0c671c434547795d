import { blame, type Culprit } from "../../../drawing/blame.js";
import type { Death } from "../../../drawing/painter.js";
import { MOVES, STILL, type Step, Torus } from "../../../grid/torus.js";
import { MAX_STRENGTH, NEUTRAL } from "../board.js";
import type { Recording } from "../replay/recording.js";

/** What a piece meets on the square that it has moved to. */
interface Fight {
  /** After merging. */
  readonly strength: number;
  readonly attackers: readonly Culprit[];
  readonly ground: number;
}

/** Works out what happened to single pieces. A frame stands for the turn that follows it. */
export class Fights {
  private readonly game: Omit<Recording, "names">;
  private readonly torus: Torus;
  /** By seat: the turn in which it was ejected. */
  private readonly ejections: readonly (number | null)[];

  constructor(game: Omit<Recording, "names">, ejections: readonly (number | null)[]) {
    this.game = game;
    this.torus = new Torus(game.terrain);
    this.ejections = ejections;
  }

  destinationOf(square: number, frame: number): number {
    return this.torus.neighbour(square, this.game.moves[frame][square] as Step);
  }

  /** Pieces that merge and die are one death, and a piece of no strength is not worth a stop. */
  deathsIn(turn: number): Death[] {
    const frame = turn - 1;
    if (this.game.moves[frame] === undefined) return [];
    const { owners } = this.game.frames[frame];
    const deaths: Death[] = [];
    for (let square = 0; square < owners.length; square++) {
      if (owners[square] === NEUTRAL || this.survives(square, frame)) continue;
      const end = this.destinationOf(square, frame);
      const isWorthAStop = (this.pieceOn(end, owners[square], frame) ?? 1) > 0;
      if (isWorthAStop && this.strongestArrival(end, owners[square], frame) === square) {
        deaths.push(this.death(square, frame));
      }
    }
    return deaths;
  }

  /** Follows the piece through its moves and merges. */
  deathOf(start: number, from: number): Death | undefined {
    if (this.game.frames[from].owners[start] === NEUTRAL) return undefined;
    for (let [square, frame] = [start, from]; frame < this.game.moves.length; frame++) {
      if (!this.survives(square, frame)) return this.death(square, frame);
      square = this.destinationOf(square, frame);
    }
    return undefined;
  }

  /** The pieces that died on a square on the way to this frame. */
  fallenOn(square: number, frame: number): Death[] {
    if (frame === 0) return [];
    return this.ejections.flatMap((_turn: number | null, seat: number): Death[] => {
      const origin = this.strongestArrival(square, seat + 1, frame - 1);
      return origin === undefined || this.survives(origin, frame - 1) ? [] : [this.death(origin, frame - 1)];
    });
  }

  /** Forwards it stops where the piece dies. Backwards it takes the strongest piece of a merge. */
  track(start: number, from: number, to: number): number {
    const player = this.game.frames[from].owners[start];
    if (player === NEUTRAL) return start;
    let square = start;
    for (let frame = from; frame < to && this.game.frames[frame].owners[square] === player; frame++) {
      square = this.destinationOf(square, frame);
    }
    for (let frame = from - 1; frame >= to; frame--) {
      const origin = this.strongestArrival(square, player, frame);
      if (origin === undefined) break;
      square = origin;
    }
    return square;
  }

  private survives(square: number, frame: number): boolean {
    const { frames } = this.game;
    return frames[frame + 1].owners[this.destinationOf(square, frame)] === frames[frame].owners[square];
  }

  private death(square: number, frame: number): Death {
    const player = this.game.frames[frame].owners[square];
    const cause = this.isEjected(player, frame)
      ? "turned neutral when its player was ejected"
      : this.describeFight(this.destinationOf(square, frame), player, frame);
    return {
      turn: frame + 1,
      subject: square,
      seat: player - 1,
      title: `Piece at ${this.nameOf(square)}`,
      cause,
    };
  }

  private describeFight(square: number, player: number, frame: number): string {
    const { strength, attackers, ground } = this.fightOn(square, player, frame);
    const blows = [blame(attackers, player), ground > 0 ? `the neutral square for ${ground}` : ""].filter(
      Boolean,
    );
    const hit = blows.length > 0 ? `hit by ${blows.join(", and ")}` : "though nothing hit it";
    return `fell at ${this.nameOf(square)} with strength ${strength}, ${hit}`;
  }

  private fightOn(square: number, player: number, frame: number): Fight {
    const { owners, strengths } = this.game.frames[frame];
    const ground =
      owners[square] === NEUTRAL || this.isEjected(owners[square], frame) ? strengths[square] : 0;
    const attackers: Culprit[] = [];
    const harmless: Culprit[] = [];
    for (let enemy = 1; enemy <= this.ejections.length; enemy++) {
      for (const place of enemy === player ? [] : this.around(square)) {
        const blow = this.pieceOn(place, enemy, frame);
        if (blow === null) continue;
        (blow > 0 ? attackers : harmless).push({
          player: enemy,
          text: `piece at ${this.nameOf(place)} for ${blow}`,
        });
      }
    }
    // Blows of 0 are worth naming only where they alone took a piece of no strength.
    const named = attackers.length > 0 || ground > 0 ? attackers : harmless;
    return { strength: this.pieceOn(square, player, frame) ?? 0, attackers: named, ground };
  }

  /** Its strength once all have grown, moved and merged. A piece that leaves leaves one of no strength behind. */
  private pieceOn(square: number, player: number, frame: number): number | null {
    const { frames, moves, terrain } = this.game;
    const { owners, strengths } = frames[frame];
    const arrivals = this.arrivals(square, player, frame);
    if (this.isEjected(player, frame) || (arrivals.length === 0 && owners[square] !== player)) return null;
    let sum = 0;
    for (const origin of arrivals) {
      sum += strengths[origin] + (moves[frame][origin] === STILL ? terrain.productions[origin] : 0);
    }
    return Math.min(sum, MAX_STRENGTH);
  }

  private strongestArrival(square: number, player: number, frame: number): number | undefined {
    const { strengths } = this.game.frames[frame];
    return this.arrivals(square, player, frame).sort(
      (one: number, other: number): number => strengths[other] - strengths[one],
    )[0];
  }

  private arrivals(square: number, player: number, frame: number): number[] {
    const { owners } = this.game.frames[frame];
    return [...new Set(this.around(square))].filter(
      (origin: number): boolean => owners[origin] === player && this.destinationOf(origin, frame) === square,
    );
  }

  private around(square: number): number[] {
    return [square, ...MOVES.map((step: Step): number => this.torus.neighbour(square, step))];
  }

  private isEjected(player: number, frame: number): boolean {
    return this.ejections[player - 1] === frame + 1;
  }

  private nameOf(square: number): string {
    return `(${this.torus.x(square)}, ${this.torus.y(square)})`;
  }
}

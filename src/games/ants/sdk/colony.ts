import { MOVES, STILL, type Step, type Torus } from "../../../grid/torus.js";
import { stepOf } from "./directions.js";
import { Layer } from "./layer.js";
import { type StateMaker, TrackedAnt } from "./tracked-ant.js";

/** The report of one of our ants, and the ant that it is taken to be. */
interface Sighting<State> {
  readonly square: number;
  readonly isAlive: boolean;
  /** Another report on the same square. */
  readonly next: Sighting<State> | undefined;
  ant: TrackedAnt<State> | null;
}

/** An ant in search of a report, and the one that it would give up. */
interface Suitor<State> {
  readonly ant: TrackedAnt<State>;
  readonly held: Sighting<State> | null;
}

function handOver<State>(free: Sighting<State>, wantedBy: ReadonlyMap<Sighting<State>, Suitor<State>>): true {
  for (let sighting: Sighting<State> | null = free; sighting !== null; ) {
    const { ant, held } = wantedBy.get(sighting) as Suitor<State>;
    sighting.ant = ant;
    sighting = held;
  }
  return true;
}

/** Gives our ants the identity that the wire lacks. */
export class Colony<State> {
  living: TrackedAnt<State>[] = [];
  /** Those that died last turn. */
  dead: TrackedAnt<State>[] = [];
  nextId: number = 0;
  readonly makeState: StateMaker<State> | undefined;
  private readonly torus: Torus;
  private readonly sightings: Layer<Sighting<State>>;

  constructor(torus: Torus, makeState: StateMaker<State> | undefined) {
    this.torus = torus;
    this.makeState = makeState;
    this.sightings = new Layer(torus.area);
  }

  update(turn: number, livingSquares: readonly number[], deadSquares: readonly number[]): void {
    this.sightings.clear();
    // The dead go on top, to be claimed first: a living ant on a dead one's square has just spawned.
    const living = livingSquares.map((square: number): Sighting<State> => this.report(square, true));
    const dead = deadSquares.map((square: number): Sighting<State> => this.report(square, false));
    this.identify();
    for (const ant of this.living) ant.isAlive = false;
    const settle = (sighting: Sighting<State>): TrackedAnt<State> => {
      const ant = sighting.ant ?? new TrackedAnt(this.nextId++, turn, this.makeState);
      ant.isAlive = sighting.isAlive;
      ant.arrive(this.torus, sighting.square);
      return ant;
    };
    this.living = living.map(settle);
    this.dead = dead.map(settle);
  }

  private report(square: number, isAlive: boolean): Sighting<State> {
    const sighting = { square, isAlive, next: this.sightings.get(square), ant: null };
    this.sightings.set(square, sighting);
    return sighting;
  }

  private identify(): void {
    const missing = this.living.filter((ant: TrackedAnt<State>): boolean => {
      const expected = ant.order === null ? ant.square : this.torus.neighbour(ant.square, stepOf(ant.order));
      return !this.claim(ant, expected);
    });
    const strays: TrackedAnt<State>[] = [];
    // A blocked ant takes its own square back, so its follower was blocked too and joins the list.
    for (const ant of missing) {
      if (this.claim(ant, ant.square)) continue;
      const home = this.sightings.get(ant.square);
      if (home?.ant && home.ant.square !== ant.square) {
        missing.push(home.ant);
        home.ant = ant;
      } else strays.push(ant);
    }
    // In a rerun, and before a game is played on, the ants follow the recorded orders, whatever ours were.
    const lost = strays.filter(
      (ant) => !MOVES.some((step: Step): boolean => this.claim(ant, this.torus.neighbour(ant.square, step))),
    );
    const wantedBy = new Map<Sighting<State>, Suitor<State>>();
    // What a failed search has been through is of no use to the next.
    for (const ant of lost) if (this.makeRoomFor(ant, wantedBy)) wantedBy.clear();
  }

  /** Finds an augmenting path: a chain of ants that can each take the next one's report, and the last a free one. */
  private makeRoomFor(ant: TrackedAnt<State>, wantedBy: Map<Sighting<State>, Suitor<State>>): boolean {
    const suitors: Suitor<State>[] = [{ ant, held: null }];
    for (const suitor of suitors) {
      for (const step of [STILL, ...MOVES] as Step[]) {
        const square = this.torus.neighbour(suitor.ant.square, step);
        for (let sighting = this.sightings.get(square); sighting; sighting = sighting.next) {
          if (wantedBy.has(sighting)) continue;
          wantedBy.set(sighting, suitor);
          if (sighting.ant !== null) suitors.push({ ant: sighting.ant, held: sighting });
          else return handOver(sighting, wantedBy);
        }
      }
    }
    return false;
  }

  private claim(ant: TrackedAnt<State>, square: number): boolean {
    let sighting = this.sightings.get(square);
    while (sighting?.ant) sighting = sighting.next;
    if (sighting) sighting.ant = ant;
    return sighting !== undefined;
  }
}

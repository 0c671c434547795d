import type { MyAnt } from "halyard/ants";
import type { Food } from "../map/food.js";
import type { ChampionTurn } from "../parameters.js";

/** A food is offered to this many of the nearest ants. */
const BIDDERS = 5;
/** The most stops that one trial takes out and puts back. */
const MOST_MOVED = 4;

export interface Stop extends Food {
  /** The turns that the enemy needs for it. */
  readonly deadline: number;
}

interface Tour {
  readonly stops: readonly Stop[];
  readonly cost: number;
}

const NO_TOUR: Tour = { stops: [], cost: 0 };

/** The turns until an ant on the square has the food, which it takes from beside it. */
function turnsTo({ field }: Stop, square: number): number {
  return Math.max(1, field.distance(square) - 1);
}

/**
 * Which ant fetches which food, in what order: a vehicle routing problem, solved by cheapest insertion and then
 * by ruin and recreate. Costs are in turns of one ant's time, since food that is fetched later hatches later.
 */
export class Tours {
  private readonly turn: ChampionTurn;
  private readonly stops: readonly Stop[];
  private readonly tours: Map<MyAnt, Tour> = new Map();
  private readonly bidders: Map<Stop, MyAnt[]> = new Map();
  /** The tours that the trial under way has replaced. */
  private readonly replaced: Map<MyAnt, Tour> = new Map();

  constructor(turn: ChampionTurn, ants: readonly MyAnt[], stops: readonly Stop[]) {
    this.turn = turn;
    this.stops = stops;
    for (const stop of stops) {
      this.bidders.set(stop, nearestTo(stop, ants).slice(0, BIDDERS));
      this.insert(stop);
    }
  }

  firstStop(ant: MyAnt): Stop | undefined {
    return this.tourOf(ant).stops[0];
  }

  /** For each stop, up to this many times: plans it and its neighbours afresh, and keeps that if it is cheaper. */
  improve(trials: number): void {
    const { random } = this.turn;
    for (const stop of this.stops) {
      const near = nearestTo(stop, this.stops);
      for (let trial = 0; trial < Math.min(trials, near.length ** 2); trial++) {
        const count = 1 + random.integer(MOST_MOVED);
        const moved = random.shuffle(near.slice(0, count + 1)).slice(0, count);
        this.replaced.clear();
        let change = 0;
        for (const other of moved) change -= this.remove(other);
        for (const other of moved) change += this.insert(other);
        if (change > -1e-9) for (const [ant, tour] of this.replaced) this.tours.set(ant, tour);
      }
    }
  }

  /** Puts a stop where it costs least, which may be in no tour, and returns that cost. */
  private insert(stop: Stop): number {
    let least = this.delayCost(stop, this.turn.parameters.neglectTurns);
    let best: [MyAnt, Stop[]] | null = null;
    for (const ant of this.bidders.get(stop) ?? []) {
      const tour = this.tourOf(ant);
      const stops = [stop, ...tour.stops];
      for (let place = 0; place < stops.length; place++) {
        if (place > 0) [stops[place - 1], stops[place]] = [stops[place], stop];
        const cost = this.costOf(ant, stops) - tour.cost;
        if (!(cost < least)) continue;
        least = cost;
        best = [ant, stops.slice()];
      }
    }
    if (best !== null) this.replace(...best);
    return least;
  }

  /** Returns what that saves. */
  private remove(stop: Stop): number {
    const ant = this.bidders
      .get(stop)
      ?.find((bidder: MyAnt): boolean => this.tourOf(bidder).stops.includes(stop));
    if (ant === undefined) return this.delayCost(stop, this.turn.parameters.neglectTurns);
    const { stops, cost } = this.tourOf(ant);
    this.replace(
      ant,
      stops.filter((other: Stop): boolean => other !== stop),
    );
    return cost - this.tourOf(ant).cost;
  }

  private replace(ant: MyAnt, stops: readonly Stop[]): void {
    if (!this.replaced.has(ant)) this.replaced.set(ant, this.tourOf(ant));
    this.tours.set(ant, { stops, cost: this.costOf(ant, stops) });
  }

  private tourOf(ant: MyAnt): Tour {
    return this.tours.get(ant) ?? NO_TOUR;
  }

  private costOf(ant: MyAnt, stops: readonly Stop[]): number {
    const { tourSlack, walkCost, foodRange } = this.turn.parameters;
    let cost = stops.length > 0 ? tourSlack : 0;
    let time = 0;
    let { square } = ant;
    for (const stop of stops) {
      // Taking a stop out can leave a leg that is longer than the fields reach.
      time += Math.min(turnsTo(stop, square), 2 * foodRange);
      cost += this.delayCost(stop, time);
      square = stop.square;
    }
    return cost + walkCost * time;
  }

  /** The wait, or else the food's loss to the enemy. The longer a race is, the less sure its outcome. */
  private delayCost({ deadline }: Stop, arrival: number): number {
    const { foodStake, raceBlur } = this.turn.parameters;
    const lateness = (arrival - deadline) / (1 + raceBlur * Math.min(arrival, deadline));
    const lost = Math.max(0, Math.min(1, 0.5 + lateness / 4));
    return (1 - lost) * arrival + lost * foodStake;
  }
}

function nearestTo<Piece extends { readonly square: number }>(
  { field }: Stop,
  pieces: readonly Piece[],
): Piece[] {
  return pieces
    .filter(({ square }: Piece): boolean => field.source(square) >= 0)
    .sort(
      (first: Piece, second: Piece): number => field.distance(first.square) - field.distance(second.square),
    );
}

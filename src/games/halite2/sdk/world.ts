import type { Point } from "../../../core/annotations.js";
import { Tools } from "../../../core/tools.js";
import { checkCapacity } from "../kernels/checks.js";
import { type Kernels, kernelsFor } from "../kernels/kernels.js";
import type { Approach, Crowd, Encounter, Motion } from "../kernels/types.js";
import type { Halite2Message } from "../protocol/message.js";
import type { Bodies, Planet, Ship } from "./bodies.js";
import { MAX_PLANETS, MAX_SHIPS, SHIP_RADIUS } from "./constants.js";
import { type Filter, type Filtered, Selections, selectPlanets } from "./filter.js";
import { SHARING_SHAPES } from "./shapes.js";
import { ShipIndex } from "./ship-index.js";

const UNLIMITED: number = Number.POSITIVE_INFINITY;
const EVERYTHING: Filter = {};

/**
 * The half of a turn that only looks: the state, and questions about it. Queries measure between centres,
 * list the nearest first, break ties by id, and leave out the ship or planet that they start from.
 */
export class World<Parameter extends string = never> extends Tools<Parameter> {
  protected static readonly shapes: readonly object[] = SHARING_SHAPES;
  /** From 1; 0 in `setup`. */
  readonly number: number;
  /** Our player's number. */
  readonly me: number;
  readonly width: number;
  readonly height: number;
  /** Counts the players that are out, too. */
  readonly playerCount: number;
  readonly ships: readonly Ship[];
  readonly myShips: readonly Ship[];
  readonly enemyShips: readonly Ship[];
  readonly planets: readonly Planet[];
  readonly myPlanets: readonly Planet[];
  readonly enemyPlanets: readonly Planet[];
  readonly unownedPlanets: readonly Planet[];
  /** The lists above are copies, so that a bot which sorts one in place disturbs nothing. */
  protected readonly bodies: Bodies;
  protected readonly kernels: Kernels;
  private readonly selections: Selections;
  private shipIndex: ShipIndex | null = null;

  constructor(tools: Tools<Parameter>, message: Halite2Message, number: number) {
    super(tools);
    const me = message.playerId;
    this.number = number;
    this.me = me;
    this.width = message.width;
    this.height = message.height;
    this.playerCount = message.playerCount;
    const { ships, planets } = message;
    checkCapacity(ships.length, MAX_SHIPS, "ships");
    checkCapacity(planets.length, MAX_PLANETS, "planets");
    this.bodies = { ships, planets };
    this.kernels = kernelsFor(tools);
    this.selections = new Selections(this.bodies, me);
    this.ships = ships.slice();
    this.myShips = this.selections.myShips.slice();
    this.enemyShips = this.selections.enemyShips.slice();
    this.planets = planets.slice();
    this.myPlanets = selectPlanets(planets, me, "me");
    this.enemyPlanets = selectPlanets(planets, me, "enemy");
    this.unownedPlanets = selectPlanets(planets, me, "none");
  }

  /** Null once it is destroyed. */
  shipById(id: number): Ship | null {
    const index = this.indexOfShip(id);
    return index === undefined ? null : this.bodies.ships[index];
  }

  planetById(id: number): Planet | null {
    return this.bodies.planets.find((planet: Planet): boolean => planet.id === id) ?? null;
  }

  /** The `count` nearest, or as many as there are. */
  nearest<const Chosen extends Filter>(from: Point, count: number, filter?: Chosen): Filtered<Chosen>[] {
    return this.search([from], count, UNLIMITED, filter)[0];
  }

  /** All that are no further than `radius`. */
  within<const Chosen extends Filter>(from: Point, radius: number, filter?: Chosen): Filtered<Chosen>[] {
    return this.search([from], UNLIMITED, radius, filter)[0];
  }

  byDistance<const Chosen extends Filter>(from: Point, filter?: Chosen): Filtered<Chosen>[] {
    return this.search([from], UNLIMITED, UNLIMITED, filter)[0];
  }

  /** The count and mean position of what `within` would list, which takes a fraction of the time. */
  crowd(from: Point, radius: number, filter?: Filter): Crowd {
    return this.crowdEach([from], radius, filter)[0];
  }

  /** `nearest` for a whole fleet in one call: a list for each of its members. */
  nearestEach<const Chosen extends Filter>(
    fleet: readonly Point[],
    count: number,
    filter?: Chosen,
  ): Filtered<Chosen>[][] {
    return this.search(fleet, count, UNLIMITED, filter);
  }

  withinEach<const Chosen extends Filter>(
    fleet: readonly Point[],
    radius: number,
    filter?: Chosen,
  ): Filtered<Chosen>[][] {
    return this.search(fleet, UNLIMITED, radius, filter);
  }

  byDistanceEach<const Chosen extends Filter>(
    fleet: readonly Point[],
    filter?: Chosen,
  ): Filtered<Chosen>[][] {
    return this.search(fleet, UNLIMITED, UNLIMITED, filter);
  }

  crowdEach(fleet: readonly Point[], radius: number, filter?: Filter): Crowd[] {
    return this.kernels.crowds(this.selections.passing(filter ?? EVERYTHING), fleet, radius);
  }

  /** When in this turn two bodies are closest, and how close. Ships touch at a distance of 1. */
  closestApproach(first: Motion, second: Motion): Approach {
    return this.kernels.closestApproach(first, second);
  }

  /** Every pair that comes within `distance` in this turn: by default, the ships that collide. */
  encounters<Body extends Motion>(
    fleet: readonly Body[],
    distance: number = 2 * SHIP_RADIUS,
  ): Encounter<Body>[] {
    return this.kernels.encounters(fleet, distance);
  }

  protected indexOfShip(id: number): number | undefined {
    this.shipIndex ??= new ShipIndex(this.bodies.ships);
    return this.shipIndex.placeOf(id);
  }

  private search<Chosen extends Filter>(
    origins: readonly Point[],
    count: number,
    radius: number,
    filter: Chosen | undefined,
  ): Filtered<Chosen>[][] {
    const bodies = this.selections.passing(filter ?? EVERYTHING) as readonly Filtered<Chosen>[];
    return this.kernels.nearby(bodies, origins, count, radius);
  }
}

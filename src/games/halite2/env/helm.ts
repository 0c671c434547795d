import { GOAL_SIZE } from "#wasm/halite2/env";
import * as at from "#wasm/halite2/simulation";
import { DOCK_RANGE } from "../sdk/constants.js";
import type { View } from "./controls.js";
import { kernelsOf } from "./kernels.js";

/** From a planet's surface, where a ship that is to dock there heads for. */
const MOORING = 2;

/**
 * Turns goals into orders that keep clear of planets, edges and our own ships. It looks only one planet ahead, and
 * so costs a small part of what `turn.navigate()` does. A ship is named by where its record starts in `flat.ships`.
 */
export class Helm {
  private readonly view: View;
  private readonly orders: Int32Array;
  private readonly ships: Float64Array;
  private readonly goals: number[] = [];
  private readonly spotsTaken: Map<number, number> = new Map();
  /** By the ship's place in the list, whether it has a goal. */
  private readonly isBusy: boolean[];

  constructor(view: View, orders: Int32Array) {
    this.view = view;
    this.orders = orders;
    this.ships = view.flat.ships;
    this.isBusy = new Array<boolean>(view.flat.shipCount).fill(false);
  }

  /** Docks at the planet with this id, or heads for it. */
  dockAt(ship: number, planetId: number): void {
    const { ships } = this;
    const { planets } = this.view.flat;
    const planet = planetId * at.PLANET_SIZE;
    const x = planets[planet + at.PLANET_X];
    const y = planets[planet + at.PLANET_Y];
    const radius = planets[planet + at.PLANET_RADIUS];
    const squared = (x - ships[ship + at.SHIP_X]) ** 2 + (y - ships[ship + at.SHIP_Y]) ** 2;
    if (!(squared < (radius + DOCK_RANGE) ** 2)) this.moveTo(ship, x, y, radius + MOORING);
    else if (this.claim(ship)) {
      // Which of too many ships gets the last spot is something that the flat state cannot know.
      const taken = this.spotsTaken.get(planetId) ?? planets[planet + at.PLANET_ATTACHED];
      this.spotsTaken.set(planetId, taken + 1);
      if (taken < planets[planet + at.PLANET_SPOTS])
        this.orders[ships[ship + at.SHIP_ID]] = at.DOCK - planetId;
    }
  }

  /** Heads for a point, and stops `gap` short of it. */
  moveTo(ship: number, x: number, y: number, gap: number = 0): void {
    if (Number.isNaN(x + y + gap))
      throw new RangeError(`there is no goal at ${x}, ${y} with a gap of ${gap}`);
    if (this.claim(ship)) this.goals.push(ship / at.SHIP_SIZE, x, y, gap);
  }

  /**
   * Writes the moves, for the earliest goal first. A ship with no clear move stays. With `tight`, one whose way is
   * blocked will also slow down, and tries more headings, so that it ends nearer to where it meant to.
   */
  steer({ tight = false }: { readonly tight?: boolean } = {}): void {
    const { view, ships, goals, orders } = this;
    const moves = kernelsOf(view).steer(view, goals, goals.length / GOAL_SIZE, tight);
    for (let goal = 0; goal < moves.length; goal++) {
      orders[ships[(goals[goal * GOAL_SIZE] | 0) * at.SHIP_SIZE + at.SHIP_ID] | 0] = moves[goal];
    }
  }

  /** False for a ship that cannot move, or has a goal already. */
  private claim(ship: number): boolean {
    const { ships, isBusy } = this;
    const place = ship / at.SHIP_SIZE;
    if (isBusy[place] === undefined || ships[ship + at.SHIP_OWNER] !== this.view.me) {
      throw new RangeError(`no record of one of our ships starts at ${ship}`);
    }
    if (isBusy[place] || ships[ship + at.SHIP_STATUS] !== at.UNDOCKED) return false;
    isBusy[place] = true;
    return true;
  }
}

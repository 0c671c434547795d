import type { Bitboard, Grid } from "halyard/ants";
import type { ChampionTurn } from "../parameters.js";
import {
  closureOf,
  imageOf,
  keyOf,
  orientedX,
  orientedY,
  type Transform,
  transformBetween,
} from "./transform.js";

/** A patch is the 5 by 5 squares around a piece of shore. */
const PATCH_RADIUS = 2;
/** A patch that turns up more often than this says little. */
const MOST_MATCHES = 10;
const VOTES_NEEDED = 24;
/** Bounds the time of a turn that shows much of the map at once. The other patches wait. */
const PATCHES_A_TURN = 500;
/** Ten players, on a map that may be symmetric within each one's share too. */
const LARGEST_GROUP = 32;

/** Finds the map's symmetry: patches that look alike vote for the transform between them. */
export class Symmetry {
  /** The transforms believed, without the identity. The list is replaced when it changes. */
  transforms: readonly Transform[] = [];
  private readonly grid: Grid;
  private readonly patches: Map<number, number[]> = new Map();
  private readonly votes: Uint16Array;
  private readonly refuted: Set<number> = new Set();
  private readonly waiting: number[] = [];
  private generators: Transform[] = [];
  private covered: Bitboard;

  constructor(grid: Grid) {
    this.grid = grid;
    this.votes = new Uint16Array(8 * grid.area);
    this.covered = grid.bitboard([]);
  }

  /** `seen` lists every square seen so far, and `fresh` those first seen in this turn. */
  update(turn: ChampionTurn, seen: readonly number[], fresh: readonly number[]): void {
    if (!this.transforms.every((transform: Transform): boolean => this.fits(turn, transform, fresh))) {
      const candidates = this.generators;
      this.generators = [];
      this.transforms = [];
      for (const transform of candidates) this.consider(turn, transform, seen);
    }
    const radius = Math.max(0, Math.sqrt(turn.settings.viewRadius2) - PATCH_RADIUS * Math.SQRT2);
    const centres = this.grid.stamp(turn.squaresOf(turn.myAnts), { radius2: Math.floor(radius * radius) });
    for (const centre of centres.difference(this.covered).squares()) {
      if (this.isShore(turn, centre)) this.waiting.push(centre);
    }
    this.covered = this.covered.union(centres);
    for (const centre of this.waiting.splice(0, PATCHES_A_TURN)) this.vote(turn, centre, seen);
  }

  private isShore({ water }: ChampionTurn, square: number): boolean {
    if (water[square] === 0) return false;
    return ([1, 2, 3, 4] as const).some(
      (step: 1 | 2 | 3 | 4): boolean => !water[this.grid.neighbour(square, step)],
    );
  }

  private vote(turn: ChampionTurn, centre: number, seen: readonly number[]): void {
    const orientations = turn.width === turn.height ? 8 : 4;
    for (let orientation = 0; orientation < orientations; orientation++) {
      const matches = this.patches.get(this.patchAt(turn, centre, orientation)) ?? [];
      if (matches.length > MOST_MATCHES) continue;
      for (const match of matches) {
        const transform = transformBetween(this.grid, orientation, match, centre);
        if (++this.votes[keyOf(transform)] % VOTES_NEEDED === 0) this.consider(turn, transform, seen);
      }
    }
    const patch = this.patchAt(turn, centre, 0);
    const matches = this.patches.get(patch);
    if (matches === undefined) this.patches.set(patch, [centre]);
    else matches.push(centre);
  }

  private patchAt({ water }: ChampionTurn, centre: number, orientation: number): number {
    const x = this.grid.x(centre);
    const y = this.grid.y(centre);
    let patch = 0;
    for (let down = -PATCH_RADIUS; down <= PATCH_RADIUS; down++) {
      for (let across = -PATCH_RADIUS; across <= PATCH_RADIUS; across++) {
        const square = this.grid.square(
          x + orientedX(orientation, across, down),
          y + orientedY(orientation, across, down),
        );
        patch = 2 * patch + water[square];
      }
    }
    return patch;
  }

  private consider(turn: ChampionTurn, transform: Transform, seen: readonly number[]): void {
    const key = keyOf(transform);
    if (this.refuted.has(key) || this.transforms.some((known: Transform): boolean => keyOf(known) === key))
      return;
    if (!this.fits(turn, transform, seen)) {
      this.refuted.add(key);
      return;
    }
    const group = closureOf(this.grid, [...this.generators, transform], LARGEST_GROUP);
    if (group === null || !group.every((member: Transform): boolean => this.fits(turn, member, seen))) return;
    this.generators.push(transform);
    this.transforms = group;
  }

  private fits({ water, lastSeen }: ChampionTurn, transform: Transform, squares: readonly number[]): boolean {
    return squares.every((square: number): boolean => {
      const image = imageOf(this.grid, transform, square);
      return lastSeen[image] === 0 || water[image] === water[square];
    });
  }
}

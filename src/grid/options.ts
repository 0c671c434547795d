export interface WalkOptions {
  /** A layer in which anything but 0 cannot be walked through. */
  readonly blocked?: Uint8Array;
  /** The longest walk to consider, in steps. */
  readonly limit?: number;
}

export interface CostOptions {
  /** Each source's own distance, which may be negative; 0 by default. */
  readonly starts?: ArrayLike<number>;
  /** Squares that would cost more in all are left unreached. */
  readonly limit?: number;
}

export interface InfluenceOptions {
  /** Below 1, influence fades with distance. */
  readonly decay: number;
  /** Influence travels one step a round. */
  readonly rounds: number;
  /** Squares that stay at 0 and pass nothing on. */
  readonly blocked?: Uint8Array;
}

/** The squares around a centre. Obstacles do not matter. */
export interface Reach {
  /** The square of the radius, inclusive. */
  readonly radius2: number;
  /** How many steps the centre may take first; with 1, an attack radius becomes next turn's threat. */
  readonly steps?: number;
}

/** Indexes into the two lists that were paired. */
export interface Pair {
  readonly seeker: number;
  readonly target: number;
  readonly distance: number;
}

/** An enemy square that our pieces can walk up to. */
export interface Front {
  readonly square: number;
  /** Added to the price of the walk there; below 0 where help is needed or the prize is rich. */
  readonly handicap: number;
}

/** What the economy is told, by the opening or by the state of the game. */
export interface Policy {
  /** 1 on squares that may be neither entered nor counted on. */
  readonly closed: Uint8Array;
  /** What each square brings in, and how tunnels are valued. */
  readonly yields: Float64Array;
  readonly carry: number;
  readonly breadth: number;
  readonly fronts: readonly Front[];
  /** The price of a front to a piece that stands at it. */
  readonly warPrice: number;
  /** The ripeness at which a piece sets out. */
  readonly ripeness: number;
}

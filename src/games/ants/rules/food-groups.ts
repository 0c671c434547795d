import type { Random } from "../../../core/random.js";
import type { AntsMap, Placement } from "../map/ants-map.js";
import { imagesOf, type Symmetry } from "../map/symmetry.js";

/** Squares that get food together: one square and its counterparts for the other players. */
type Group = readonly number[];

/** Groups of water are kept, as in the official engine: the food dealt to them is lost. */
function groupsAmong(squares: Iterable<number>, map: AntsMap, symmetry: Symmetry): Group[] {
  const isTaken = new Uint8Array(map.torus.area);
  for (const hill of map.hills) isTaken[hill.square] = 1;
  const groups: Group[] = [];
  for (const square of squares) {
    if (isTaken[square]) continue;
    const group = [...new Set(imagesOf(symmetry, square))];
    for (const member of group) isTaken[member] = 1;
    if (group.every((member: number): boolean => map.torus.distance2(square, member) !== 1))
      groups.push(group);
  }
  return groups;
}

export function allGroups(map: AntsMap, symmetry: Symmetry): Group[] {
  return groupsAmong(map.water.keys(), map, symmetry);
}

/** The full groups that an ant can walk to without leaving the sight of its hill. */
export function nearGroups(map: AntsMap, symmetry: Symmetry, viewRadius2: number): Group[] {
  const { torus, water } = map;
  const squares = map.hills.flatMap(({ square: hill }: Placement): number[] => {
    const isNear = (square: number): boolean =>
      !water[square] && torus.distance2(hill, square) <= viewRadius2;
    return [...torus.flood([hill], isNear).keys()];
  });
  return groupsAmong(squares, map, symmetry).filter(
    (group: Group): boolean => group.length === map.playerCount,
  );
}

/** Deals every group once, in random order, before it deals any again. */
export class Deck {
  private readonly groups: Group[];
  private readonly random: Random;
  private remaining: number = 0;

  constructor(groups: Group[], random: Random) {
    this.groups = groups;
    this.random = random;
  }

  /** Whole groups, for as long as the next one fits within `amount` squares. */
  deal(amount: number): number[] {
    const squares: number[] = [];
    while (this.groups.length > 0) {
      if (this.remaining === 0) this.remaining = this.random.shuffle(this.groups).length;
      const top = this.groups[this.remaining - 1];
      if (squares.length + top.length > amount) break;
      squares.push(...top);
      this.remaining--;
    }
    return squares;
  }
}

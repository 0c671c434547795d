import type { Situation } from "../situation.js";

/** The map is cut into blocks of this side. An ant sees about three by three of them. */
const BLOCK = 4;

/** How much food may have grown out of sight, by block, in squares times turns. */
export class Fog {
  /** By block: its stalest square, or -1 if all of it is in sight. */
  readonly posts: Int32Array;
  private readonly amounts: Float64Array;
  private readonly columns: number;
  private readonly rows: number;

  constructor({ turn, water, toOurAnts, toEnemies, toEnemyHills, isFreeForAll }: Situation) {
    const { width, height, lastSeen, number } = turn;
    const { unseenAge } = turn.parameters;
    const foreignShare = isFreeForAll ? turn.parameters.foreignShare : 1;
    this.columns = Math.ceil(width / BLOCK);
    this.rows = Math.ceil(height / BLOCK);
    this.amounts = new Float64Array(this.columns * this.rows);
    this.posts = new Int32Array(this.amounts.length).fill(-1);
    const stalest = new Float64Array(this.amounts.length);
    for (let y = 0, square = 0; y < height; y++) {
      for (let x = 0; x < width; x++, square++) {
        if (water[square] !== 0 || lastSeen[square] === number) continue;
        const ours = toOurAnts.distance(square);
        if (ours === Number.POSITIVE_INFINITY) continue;
        const age = lastSeen[square] === 0 ? unseenAge : Math.min(unseenAge, number - lastSeen[square]);
        const isForeign = toEnemies.distance(square) < ours || toEnemyHills.distance(square) < ours;
        const amount = isForeign ? age * foreignShare : age;
        const block = this.blockAt(x, y);
        this.amounts[block] += amount;
        if (amount <= stalest[block]) continue;
        stalest[block] = amount;
        this.posts[block] = square;
      }
    }
  }

  blockAt(x: number, y: number): number {
    return Math.floor(y / BLOCK) * this.columns + Math.floor(x / BLOCK);
  }

  amountAround(block: number): number {
    let total = this.amounts[block];
    for (let index = 0; index < 9; index++) total += this.amounts[this.neighbour(block, index)];
    return total;
  }

  clearAround(block: number): void {
    for (let index = 0; index < 9; index++) {
      this.amounts[this.neighbour(block, index)] = 0;
      this.posts[this.neighbour(block, index)] = -1;
    }
  }

  private neighbour(block: number, index: number): number {
    const { columns, rows } = this;
    const row = (Math.floor(block / columns) + Math.floor(index / 3) + rows - 1) % rows;
    return row * columns + ((block + (index % 3) + columns - 1) % columns);
  }
}

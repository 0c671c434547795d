/** At most one thing a square, without the hashing of a `Map`. */
export class Layer<Thing> {
  private readonly slots: Int32Array;
  private things: (Thing | undefined)[] = [undefined];

  constructor(area: number) {
    this.slots = new Int32Array(area);
  }

  get(square: number): Thing | undefined {
    return this.things[this.slots[square]];
  }

  has(square: number): boolean {
    return this.slots[square] > 0;
  }

  set(square: number, thing: Thing): void {
    this.slots[square] = this.things.push(thing) - 1;
  }

  delete(square: number): void {
    this.slots[square] = 0;
  }

  clear(): void {
    this.slots.fill(0);
    this.things = [undefined];
  }
}

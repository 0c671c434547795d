import type { Placement } from "../map/ants-map.js";
import type { Disc } from "../map/disc.js";
import type { OwnedReport, Sightings, SquareReport } from "../protocol/message.js";
import type { Board } from "./board.js";
import type { Ant, Hill } from "./pieces.js";
import { SquareSet } from "./square-set.js";

/** Players in the order they were met. A player's place in the list is its number on the wire. */
type Acquaintances = number[];

function numberFor(owner: number, met: Acquaintances): number {
  const number = met.indexOf(owner);
  return number >= 0 ? number : met.push(owner) - 1;
}

/** What one player sees, has seen, and calls the other players. */
export class Fog {
  readonly met: Acquaintances;
  private readonly board: Board;
  private readonly player: number;
  private readonly sight: Disc;
  private readonly visible: SquareSet;
  private readonly unseenWater: SquareSet;
  private newWater: number[] = [];
  private antsInSight: Ant[] = [];

  constructor(board: Board, player: number, sight: Disc) {
    this.board = board;
    this.player = player;
    this.sight = sight;
    this.met = [player];
    this.visible = new SquareSet(board.torus.area);
    this.unseenWater = new SquareSet(board.torus.area);
    for (let square = 0; square < board.torus.area; square++) {
      if (board.water[square]) this.unseenWater.add(square);
    }
    this.look();
  }

  /** Call at the end of each turn. */
  look(): void {
    const { board, visible } = this;
    visible.clear();
    for (const ant of board.livingAnts) if (ant.owner === this.player) this.reveal(ant.square);
    this.newWater = visible.sharedWith(this.unseenWater);
    for (const square of this.newWater) this.unseenWater.delete(square);
    this.antsInSight = visible
      .sharedWith(board.antSquares)
      .map((square: number): Ant => board.antAt[square] as Ant);
    for (const ant of this.antsInSight) numberFor(ant.owner, this.met);
  }

  /** The owners of hills and dead ants count as met only once a message has named them. */
  markAsTold(): void {
    for (const { owner } of [...this.hillsInSight(), ...this.knownDead()]) numberFor(owner, this.met);
  }

  sightings(): Sightings {
    const { torus, foodSquares } = this.board;
    const met = [...this.met];
    const place = (square: number): SquareReport => ({ row: torus.y(square), col: torus.x(square) });
    const piece = ({ square, owner }: Placement): OwnedReport => ({
      row: torus.y(square),
      col: torus.x(square),
      owner: numberFor(owner, met),
    });
    return {
      water: this.newWater.map(place),
      hills: this.hillsInSight().map(piece),
      ants: this.antsInSight.map(piece),
      food: this.visible.sharedWith(foodSquares).map(place),
      dead: this.knownDead().map(piece),
    };
  }

  private hillsInSight(): Hill[] {
    return this.board.standingHills.filter((hill: Hill): boolean => this.visible.has(hill.square));
  }

  private knownDead(): Ant[] {
    return this.board.deadAnts
      .filter((ant: Ant): boolean => ant.owner === this.player || this.visible.has(ant.square))
      .sort(inWireOrder);
  }

  private reveal(centre: number): void {
    const { torus } = this.board;
    const row = torus.y(centre);
    const col = torus.x(centre);
    for (const chord of this.sight.chords) {
      const rowStart = torus.at(row + chord.row, 0);
      const first = torus.at(0, col + chord.firstCol);
      const last = first + chord.length - 1;
      this.visible.addRange(rowStart + first, rowStart + Math.min(last, torus.width - 1));
      if (last >= torus.width) this.visible.addRange(rowStart, rowStart + last - torus.width);
    }
  }
}

export function inWireOrder(one: Placement, other: Placement): number {
  return one.square - other.square || one.owner - other.owner;
}

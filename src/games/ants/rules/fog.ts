import { STILL } from "../../../grid/torus.js";
import type { Placement } from "../map/ants-map.js";
import { Disc } from "../map/disc.js";
import type { OwnedReport, Sightings, SquareReport } from "../protocol/message.js";
import type { Board } from "./board.js";
import type { Ant, Hill, Player } from "./pieces.js";
import { SquareSet, type Stencil } from "./square-set.js";

const UNMET = -1;

/** For each player, its number on the wire. */
type Numbering = number[];

function numberFor(owner: number, numbering: Numbering): number {
  if (numbering[owner] === UNMET) numbering[owner] = Math.max(...numbering) + 1;
  return numbering[owner];
}

/** By player. */
export function createFogs(board: Board, viewRadius2: number): Fog[] {
  const { torus } = board;
  const sight = SquareSet.stencilOf(torus, new Disc(torus, viewRadius2));
  const sightWraps = Math.min(torus.width, torus.height) ** 2 <= viewRadius2;
  return board.players.map(({ id }: Player): Fog => new Fog(board, id, sight, sightWraps));
}

/** What one player sees, has seen, and calls the other players. */
export class Fog {
  readonly numbering: Numbering;
  private readonly board: Board;
  private readonly player: number;
  private readonly sight: Stencil;
  private readonly visible: SquareSet;
  private readonly unseenWater: SquareSet;
  /** By square, the visits that keep it in sight. Null on boards that no ant can see right round. */
  private readonly trail: Map<number, number> | null;
  private newWater: number[] = [];

  constructor(board: Board, player: number, sight: Stencil, sightWraps: boolean) {
    this.trail = sightWraps ? new Map() : null;
    this.board = board;
    this.player = player;
    this.sight = sight;
    this.numbering = board.players.map(({ id }: Player): number => (id === player ? 0 : UNMET));
    this.visible = new SquareSet(board.torus);
    this.unseenWater = new SquareSet(board.torus);
    for (let square = 0; square < board.torus.area; square++) {
      if (board.water[square]) this.unseenWater.add(square);
    }
    this.look();
  }

  /** Call at the end of each turn. */
  look(): void {
    const { board, visible } = this;
    visible.clear();
    for (const ant of board.livingAnts) if (ant.owner === this.player) visible.stamp(this.sight, ant.square);
    if (this.trail !== null) this.lookAlong(this.trail);
    this.newWater = visible.sharedWith(this.unseenWater);
    for (const square of this.newWater) this.unseenWater.delete(square);
    if (!this.numbering.includes(UNMET)) return;
    for (const ant of this.antsInSight()) numberFor(ant.owner, this.numbering);
  }

  /** The owners of hills and dead ants count as met only once a message has named them. */
  markAsTold(): void {
    if (!this.numbering.includes(UNMET)) return;
    for (const { owner } of [...this.hillsInSight(), ...this.knownDead()]) numberFor(owner, this.numbering);
  }

  sightings(): Sightings {
    const { torus, foodSquares } = this.board;
    const numbering = [...this.numbering];
    const place = (square: number): SquareReport => ({ row: torus.y(square), col: torus.x(square) });
    const piece = ({ square, owner }: Placement): OwnedReport => ({
      row: torus.y(square),
      col: torus.x(square),
      owner: numberFor(owner, numbering),
    });
    return {
      water: this.newWater.map(place),
      hills: this.hillsInSight().map(piece),
      ants: this.antsInSight().map(piece),
      food: this.visible.sharedWith(foodSquares).map(place),
      dead: this.knownDead().map(piece),
    };
  }

  /**
   * Where sight reaches round to an ant's own square, the official engine counts that square twice on arrival and
   * forgets it once on leaving. Only an ant that dies standing still takes its visit back.
   */
  private lookAlong(trail: Map<number, number>): void {
    const count = ({ owner, square }: Ant, visits: number): void => {
      if (owner === this.player) trail.set(square, (trail.get(square) ?? 0) + visits);
    };
    for (const ant of this.board.livingAnts) if (ant.steps.at(-1) !== STILL) count(ant, 1);
    for (const ant of this.board.deadAnts) if (ant.steps.at(-1) === STILL) count(ant, -1);
    for (const [square, visits] of trail) if (visits > 0) this.visible.add(square);
  }

  private antsInSight(): Ant[] {
    const { antSquares, antAt } = this.board;
    return this.visible.sharedWith(antSquares).map((square: number): Ant => antAt[square] as Ant);
  }

  private hillsInSight(): Hill[] {
    return this.board.standingHills.filter((hill: Hill): boolean => this.visible.has(hill.square));
  }

  private knownDead(): Ant[] {
    return this.board.deadAnts
      .filter((ant: Ant): boolean => ant.owner === this.player || this.visible.has(ant.square))
      .sort(inWireOrder);
  }
}

export function inWireOrder(one: Placement, other: Placement): number {
  return one.square - other.square || one.owner - other.owner;
}

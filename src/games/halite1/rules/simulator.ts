import { EAST, NORTH, SOUTH, STILL, WEST } from "../../../grid/torus.js";
import { destinationTable, type Frame, MAX_PLAYERS, NEUTRAL, type Terrain } from "../board.js";

/** Room for every player's piece on a square, indexed by player id. */
const SLOTS = 8;

/** Plays turns on one terrain: production, movement and combat. */
export class Simulator {
  /** By player id, the squares owned after the last turn played. */
  readonly territories: Int32Array = new Int32Array(MAX_PLAYERS + 1);
  private readonly productions: Uint8Array;
  private readonly destinations: Int32Array;
  /** For each square, a bit for each player with a piece there. A piece of strength 0 still counts. */
  private readonly presence: Uint8Array;
  /** Clamping is the rule that a piece holds at most 255. */
  private readonly pieces: Uint8ClampedArray;

  constructor(terrain: Terrain) {
    this.productions = terrain.productions;
    this.destinations = destinationTable(terrain);
    this.presence = new Uint8Array(terrain.productions.length);
    this.pieces = new Uint8ClampedArray(terrain.productions.length * SLOTS);
  }

  /** Turns `frame` into the next one, in place. `moves` has a direction for each square. */
  advance(frame: Frame, moves: Uint8Array): void {
    this.liftPieces(frame, moves);
    this.settlePieces(frame);
  }

  /** Produces, moves and merges, leaving only the neutral ground in `frame`. */
  private liftPieces({ owners, strengths }: Frame, moves: Uint8Array): void {
    const { productions, destinations, presence, pieces } = this;
    presence.fill(0);
    pieces.fill(0);
    for (let square = 0; square < owners.length; square++) {
      const owner = owners[square];
      if (owner === NEUTRAL) continue;
      const direction = moves[square];
      if (direction === STILL) pieces[square * SLOTS + owner] += strengths[square] + productions[square];
      else {
        const destination = direction > WEST ? square : destinations[square * 5 + direction];
        pieces[destination * SLOTS + owner] += strengths[square];
        presence[destination] |= 1 << owner;
      }
      presence[square] |= 1 << owner;
      strengths[square] = 0;
    }
  }

  private settlePieces(frame: Frame): void {
    const { owners, strengths } = frame;
    const { destinations, presence, pieces, territories } = this;
    territories.fill(0);
    for (let square = 0; square < owners.length; square++) {
      const here = presence[square];
      if (here === 0) continue;
      const row = square * 5;
      const inReach =
        here |
        presence[destinations[row + NORTH]] |
        presence[destinations[row + EAST]] |
        presence[destinations[row + SOUTH]] |
        presence[destinations[row + WEST]];
      const isOnePlayer = (inReach & (inReach - 1)) === 0;
      if (isOnePlayer && strengths[square] === 0) {
        const owner = 31 - Math.clz32(here);
        owners[square] = owner;
        strengths[square] = pieces[square * SLOTS + owner];
        territories[owner]++;
      } else this.fight(frame, square, inReach);
    }
  }

  /** Every piece here has an attacker, so it survives only with strength to spare. */
  private fight({ owners, strengths }: Frame, square: number, inReach: number): void {
    const ground = strengths[square];
    let strongest = NEUTRAL;
    let strongestPiece = 0;
    let onSquare = 0;
    for (let player = 1; player <= MAX_PLAYERS; player++) {
      const piece = this.pieces[square * SLOTS + player];
      onSquare += piece;
      if (piece <= strongestPiece) continue;
      strongest = player;
      strongestPiece = piece;
    }
    const spare = strongestPiece - ground - this.strengthAround(square, inReach & ~(1 << strongest));
    owners[square] = spare > 0 ? strongest : NEUTRAL;
    strengths[square] = spare > 0 ? spare : Math.max(0, ground - onSquare);
    if (spare > 0) this.territories[strongest]++;
  }

  /** The pieces of `players`, a set of bits, on this square and the four beside it. */
  private strengthAround(square: number, players: number): number {
    const { destinations, pieces } = this;
    let strength = 0;
    for (let left = players; left !== 0; left &= left - 1) {
      const player = 31 - Math.clz32(left & -left);
      for (let direction = STILL; direction <= WEST; direction++) {
        strength += pieces[destinations[square * 5 + direction] * SLOTS + player];
      }
    }
    return strength;
  }
}

/** An ejected player's squares turn neutral and keep their strength. */
export function abandonSquares({ owners }: Frame, playerId: number): void {
  for (let square = 0; square < owners.length; square++) {
    if (owners[square] === playerId) owners[square] = NEUTRAL;
  }
}

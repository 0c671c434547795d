import type { Moment } from "../../../drawing/painter.js";
import { Disc } from "../map/disc.js";
import { type Ant, type Colonies, squareOf } from "./colonies.js";

const NEVER = 2 ** 31 - 1;

/** What one player knows of each square at one moment. */
export interface Knowledge {
  sees(square: number): boolean;
  hasSeen(square: number): boolean;
}

const ALL_KNOWING: Knowledge = { sees: (): boolean => true, hasSeen: (): boolean => true };

/** Works out each player's fog when it is asked for. */
export class Sight {
  private readonly colonies: Colonies;
  private readonly disc: Disc;
  /** By seat, the frame in which each square is first seen. */
  private readonly discoveries: Int32Array[] = [];
  private latest: (Omit<Moment, "progress"> & { readonly knowledge: Knowledge }) | null = null;

  constructor(colonies: Colonies, viewRadius2: number) {
    this.colonies = colonies;
    this.disc = new Disc(colonies.torus, viewRadius2);
  }

  at({ frame, viewpoint }: Moment): Knowledge {
    if (viewpoint === null) return ALL_KNOWING;
    if (this.latest?.frame !== frame || this.latest.viewpoint !== viewpoint) {
      this.latest = { frame, viewpoint, knowledge: this.knowledgeOf(viewpoint, frame) };
    }
    return this.latest.knowledge;
  }

  private knowledgeOf(seat: number, frame: number): Knowledge {
    const isSeen = new Uint8Array(this.colonies.torus.area);
    for (const ant of this.colonies.antsIn(frame)) {
      if (ant.seat === seat) for (const square of this.disc.around(squareOf(ant, frame))) isSeen[square] = 1;
    }
    this.discoveries[seat] ??= this.discoveriesOf(seat);
    const discoveries = this.discoveries[seat];
    return {
      sees: (square: number): boolean => isSeen[square] === 1,
      hasSeen: (square: number): boolean => discoveries[square] <= frame,
    };
  }

  /** Only the first visit to a square can reveal anything, so each square's disc is stamped once. */
  private discoveriesOf(seat: number): Int32Array {
    const firstVisits = new Int32Array(this.colonies.torus.area).fill(NEVER);
    for (const { from, until, path } of this.colonies.ants.filter((ant: Ant): boolean => ant.seat === seat)) {
      path.subarray(0, until - from).forEach((square: number, age: number): void => {
        firstVisits[square] = Math.min(firstVisits[square], from + age);
      });
    }
    const discoveries = firstVisits.slice();
    firstVisits.forEach((frame: number, visited: number): void => {
      if (frame === NEVER) return;
      for (const square of this.disc.around(visited))
        discoveries[square] = Math.min(discoveries[square], frame);
    });
    return discoveries;
  }
}

import { STILL } from "../../../grid/torus.js";
import type { Disc } from "../map/disc.js";
import type { Board } from "./board.js";
import type { Ant, Hill } from "./pieces.js";
import { chargeFor, RAZE_POINTS } from "./scoring.js";

/** Ants that end on one square all die, whoever owns them. */
export function move(board: Board): void {
  const movers: Ant[] = [];
  for (const ant of board.livingAnts) {
    ant.steps.push(ant.order);
    if (ant.order === STILL) continue;
    board.lift(ant);
    movers.push(ant);
  }
  const collided = new Set<Ant>();
  for (const ant of movers) {
    ant.square = board.torus.neighbour(ant.square, ant.order);
    ant.order = STILL;
    const occupant = board.antAt[ant.square];
    if (occupant === null) board.putDown(ant);
    else collided.add(occupant).add(ant);
  }
  board.deadAnts = [];
  board.kill(collided);
}

export function raze(board: Board): void {
  for (const hill of board.standingHills) {
    const ant = board.antAt[hill.square];
    if (ant === null) continue;
    if (ant.owner === hill.owner) hill.touchedTurn = board.turn;
    else {
      hill.razedTurn = board.turn;
      board.players[ant.owner].score += RAZE_POINTS;
      chargeFor(board, hill);
    }
  }
  board.standingHills = board.standingHills.filter((hill: Hill): boolean => hill.razedTurn === null);
}

/** The hills that have waited longest go first; `breakTies` orders the rest. */
export function spawn(board: Board, breakTies: (hills: Hill[]) => Hill[]): void {
  for (const player of board.players) {
    if (player.hive === 0) continue;
    const free = board.hillsOf(player).filter((hill: Hill): boolean => board.antAt[hill.square] === null);
    const queue = breakTies(free).sort(
      (one: Hill, other: Hill): number => one.touchedTurn - other.touchedTurn,
    );
    for (const hill of queue.slice(0, player.hive)) {
      hill.touchedTurn = board.turn;
      player.hive--;
      board.addAnt(hill);
    }
  }
}

/** Food within reach of two players is lost to both. */
export function gather(board: Board, reach: Disc): void {
  for (const food of board.foodAt.values()) {
    const ants = board.antsWithin(reach, food.square);
    if (ants.length === 0) continue;
    board.removeFood(food);
    const { owner } = ants[0];
    if (ants.some((ant: Ant): boolean => ant.owner !== owner)) continue;
    food.gatherer = owner;
    board.players[owner].hive++;
  }
}

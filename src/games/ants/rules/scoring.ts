import type { Board } from "./board.js";
import type { OlderRules } from "./older-rules.js";
import { type Hill, isAlive, type Player } from "./pieces.js";

export const RAZE_POINTS = 2;

/** A hill costs its owner one point, once. */
export function chargeFor(board: Board, hill: Hill): void {
  if (!hill.isPaid) board.players[hill.owner].score--;
  hill.isPaid = true;
}

export function scoresOf(board: Board): number[] {
  return board.players.map((player: Player): number => player.score);
}

/** For each player, how many have a higher score. */
export function ranksOf(board: Board): number[] {
  return board.players.map(
    (player: Player): number =>
      board.players.filter((other: Player): boolean => other.score > player.score).length,
  );
}

/** Whether razing every other hill could still improve the player's rank. */
export function canClimb(board: Board, player: Player): boolean {
  const ownHills = board.hillsOf(player).length;
  if (!isAlive(player) || ownHills === 0) return false;
  const best = player.score + RAZE_POINTS * (board.standingHills.length - ownHills);
  return board.players.some((rival: Player): boolean => {
    if (rival === player || rival.score < player.score) return false;
    const worst = rival.score - board.hillsOf(rival).length;
    return rival.score === player.score ? best > worst : best >= worst;
  });
}

/** A lone survivor is paid as if it had razed every other hill. They leave the board, but not as razed. */
export function awardBonus(board: Board, older: OlderRules = {}): void {
  const [survivor, ...others] = board.players.filter(isAlive);
  if (survivor === undefined || others.length > 0) return;
  const before = scoresOf(board);
  for (const hill of board.standingHills) {
    if (hill.owner === survivor.id) continue;
    survivor.score += RAZE_POINTS;
    if (!older.freeBonus) chargeFor(board, hill);
  }
  board.standingHills = board.hillsOf(survivor);
  for (const player of board.players) player.bonus = player.score - before[player.id];
}

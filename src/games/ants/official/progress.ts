import { THE_FOOD } from "#wasm/ants/simulation";
import { scoresOf } from "../rules/board.js";
import { isAlive, type Player } from "../rules/pieces.js";
import type { Referee } from "../rules/referee.js";

type Figure = string | number | readonly number[];

const TURNS_PER_HEADER = 50;

export function turnLabel(turn: number): string {
  return `turn ${String(turn).padStart(4)}`;
}

function figuresOf({ board, resolver, history }: Referee): Record<string, Figure> {
  const { leader, turns } = resolver.lead;
  const each = (figure: (player: Player) => number | boolean): number[] =>
    board.players.map(figure).map(Number);
  return {
    ant_count: [...each((player: Player): number => player.antCount), 0],
    c_turns: turns,
    "climb?": each((player: Player): boolean => resolver.canClimb(player)),
    cutoff: leader >= 0 ? leader : leader === THE_FOOD ? "Food" : "-",
    food: board.foodAt.size,
    r_turn: history.ranks.changedTurn,
    ranking_bots: history.ranks.values ?? "None",
    s_alive: each(isAlive),
    s_hills: each((player: Player): boolean => board.hillsOf(player).length > 0),
    score: scoresOf(board),
    w_turn: history.winners.changedTurn,
    winning: history.winners.values ?? "None",
  };
}

function centred(text: string, width: number): string {
  return text.padStart((width + text.length) >> 1).padEnd(width);
}

/** The latest turn's row of `--verbose`. The header is sized for lists with spaces, as the official one is. */
export function progressText(referee: Referee): string {
  const { turn } = referee.board;
  let row = `${turnLabel(turn)} stats: `;
  let header = " ".repeat(row.length);
  for (const [title, figure] of Object.entries(figuresOf(referee))) {
    const spell = (comma: string): string =>
      Array.isArray(figure) ? `[${figure.join(comma)}]` : `${figure}`;
    header += ` ${centred(title, spell(", ").length)}`;
    row += ` ${centred(spell(","), title.length)}`;
  }
  return turn % TURNS_PER_HEADER === 0 ? `${header}\n${row}\n` : `${row}\n`;
}

export function resultsText({ board }: Referee): string {
  const list = (key: keyof Player): string =>
    board.players.map((player: Player): unknown => player[key]).join(" ");
  return `score ${list("score")}\nstatus ${list("status")}\nplayerturns ${list("lastTurn")}\n`;
}

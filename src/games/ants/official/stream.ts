import type { Placement } from "../map/ants-map.js";
import type { OwnedReport, SquareReport } from "../protocol/message.js";
import { settingsText, sightingsText } from "../protocol/writer.js";
import { pictureOf } from "../replay/write-replay.js";
import { Board, scoresOf } from "../rules/board.js";
import { inWireOrder } from "../rules/fog.js";
import type { Referee } from "../rules/referee.js";
import { resultsText } from "./progress.js";

/** Everything but the water, with no fog and the true player numbers. */
function piecesText({ torus, standingHills, livingAnts, foodAt, deadAnts }: Board): string {
  const place = (square: number): SquareReport => ({ row: torus.y(square), col: torus.x(square) });
  const report = (pieces: readonly Placement[]): OwnedReport[] =>
    pieces
      .toSorted(inWireOrder)
      .map(({ square, owner }: Placement): OwnedReport => ({ ...place(square), owner }));
  return sightingsText({
    water: [],
    hills: report(standingHills),
    ants: report(livingAnts),
    food: Array.from(Int32Array.from(foodAt.keys()).sort(), place),
    dead: report(deadAnts),
  });
}

/** The start of a `.stream` file, which a live visualizer reads. */
export function streamOpening({ setup: { map, settings, food } }: Referee): string {
  const rows = pictureOf(new Board(map)).map((row: string): string => `m ${row}\n`);
  return `${settingsText({ ...settings, rows: map.torus.height, cols: map.torus.width })}food_rate ${food.rate}
food_turn ${food.turn}
food_start ${food.start}
${rows.join("")}`;
}

/** What follows each turn. */
export function streamUpdate(referee: Referee): string {
  const { board } = referee;
  const heading =
    referee.ending === null
      ? `turn ${referee.nextTurn}\nscore ${scoresOf(board).join(" ")}\n`
      : `end\nplayers ${board.players.length}\n${resultsText(referee)}`;
  return heading + piecesText(board);
}

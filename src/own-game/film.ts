import * as v from "valibot";
import { messageOf } from "../core/errors.js";
import type { Film, Highlight } from "../core/film.js";
import type { GameDefinition, Picture, Shape } from "../core/rules.js";
import { checkShape, finiteNumber } from "../io/check-shape.js";
import type { RulesMatch } from "./match.js";
import { ejectionIn, linesIn, type Recording, type TurnRecord } from "./recording.js";
import type { Referee } from "./referee.js";
import type { RulesReplay } from "./replay.js";

const length: v.GenericSchema<number> = v.pipe(finiteNumber, v.minValue(0));
const side: v.GenericSchema<number> = v.pipe(finiteNumber, v.gtValue(0));
const point = { x: finiteNumber, y: finiteNumber };
const styled = {
  ...point,
  seat: v.nullish(v.pipe(v.number(), v.integer(), v.minValue(0))),
  color: v.optional(v.string()),
  title: v.optional(v.string()),
  facts: v.optional(v.record(v.string(), v.union([v.string(), v.number()]))),
};
const pictureSchema: v.GenericSchema<Picture> = v.object({
  width: side,
  height: side,
  grid: v.optional(v.picklist(["bounded", "torus"])),
  shapes: v.array(
    v.variant("kind", [
      v.object({ ...styled, kind: v.literal("circle"), radius: length }),
      v.object({ ...styled, kind: v.literal("box"), width: length, height: length }),
      v.object({ ...styled, kind: v.literal("line"), to: v.object(point) }),
      v.object({
        ...styled,
        kind: v.literal("text"),
        text: v.string(),
        size: length,
        align: v.optional(v.literal("left")),
      }),
    ]),
  ),
});

/** The plain view is a column of text for each seat, in units of one line's height. */
const PLAIN = { lines: 40, characters: 80, characterWidth: 0.5, leastWidth: 14, leastHeight: 20 };

export function makeFilm(definition: GameDefinition, replay: RulesReplay): Film<(readonly Shape[])[]> {
  const { recording } = replay;
  const pictures: Picture[] = [];
  const transcripts: string[][][] = [];
  for (const match of replay.playAgain()) {
    // Turn 0 changes no state.
    if (match.turn === 0) continue;
    if (definition.painter) pictures.push(paint(definition, match.referee));
    else transcripts.push(transcriptOf(match, recording));
  }
  const frames = definition.painter ? pictures : plainPictures(transcripts);
  const values = recording.players.map((_player, seat: number): number[] =>
    recording.turns.map(({ scores }: TurnRecord): number => scores[seat]),
  );
  return {
    width: largest(frames.map(({ width }: Picture): number => width)),
    height: largest(frames.map(({ height }: Picture): number => height)),
    isGrid: frames[0].grid !== undefined,
    hasEdges: frames[0].grid === "bounded",
    captions: [`seed ${recording.turns[0].seed}`],
    ranks: recording.players.map(({ rank }): number => rank),
    series: [{ title: "Score", label: "Score", values }],
    highlights: recording.turns.flatMap(ejectionsIn),
    scenes: frames.map(({ shapes }: Picture): readonly Shape[] => shapes),
  };
}

function paint(definition: GameDefinition, referee: Referee): Picture {
  let drawn: unknown;
  referee.guarded((): void => {
    drawn = referee.call("painter", (): unknown => definition.painter?.(referee.state));
  });
  try {
    const picture = checkShape(pictureSchema, drawn);
    const stray = picture.shapes.findIndex(({ seat }: Shape) => (seat ?? 0) >= referee.sights.length);
    if (stray >= 0) throw new Error(`shapes.${stray}.seat: the game has no such seat`);
    return picture;
  } catch (error) {
    throw referee.fault(`painter returned a bad picture: ${messageOf(error)}`);
  }
}

function ejectionsIn({ orders }: TurnRecord, turn: number): Highlight[] {
  return orders.flatMap((deed, seat: number): Highlight[] => {
    const reason = ejectionIn(deed);
    return reason === null
      ? []
      : [{ turn: Math.max(1, turn), seat, text: `is ejected: ${reason}`, isExit: true }];
  });
}

/** By seat: its name, what it is shown before this turn, and what it answers. */
function transcriptOf(match: RulesMatch, { players, turns }: Recording): string[][] {
  const clip = (lines: readonly string[]): string[] => [
    ...lines.slice(0, PLAIN.lines).map((line: string): string => `  ${line}`),
    ...(lines.length > PLAIN.lines ? [`  and ${lines.length - PLAIN.lines} more`] : []),
  ];
  return players.map(({ name, rank }, seat: number): string[] => {
    const sight = match.referee.sights[seat];
    if (match.isOver) return [name, "", `finishes with rank ${rank}`];
    if (sight === null) return [name, "", "is out"];
    const orders = linesIn(turns[match.turn].orders[seat]);
    return [name, "", "sees", ...clip(sight.lines), "", "orders", ...clip(orders)];
  });
}

function plainPictures(transcripts: readonly string[][][]): Picture[] {
  const cut = (line: string): string =>
    line.length > PLAIN.characters ? `${line.slice(0, PLAIN.characters - 1)}…` : line;
  const longest = largest(transcripts.flat(2).map((line: string): number => cut(line).length));
  const columnWidth = Math.max(PLAIN.leastWidth, longest * PLAIN.characterWidth + 2);
  return transcripts.map((columns: string[][]): Picture => {
    const shapes = columns.flatMap((lines: string[], seat: number): Shape[] =>
      lines.map((line: string, row: number): Shape => {
        const place = { x: 1 + seat * columnWidth, y: 1.5 + row };
        return {
          kind: "text",
          ...place,
          text: cut(line),
          size: 0.8,
          align: "left",
          seat: row === 0 ? seat : null,
        };
      }),
    );
    const height = Math.max(PLAIN.leastHeight, 2 + largest(columns.map((lines: string[]) => lines.length)));
    return { width: columns.length * columnWidth, height, shapes };
  });
}

function largest(numbers: readonly number[]): number {
  return numbers.reduce((most: number, number: number): number => Math.max(most, number), 0);
}

// Paints the shapes that a game's `painter` function gave for each frame.
import type { Point } from "../core/annotations.js";
import type { Film } from "../core/film.js";
import type { Shape } from "../core/rules.js";
import type { Found, Inspection, Moment, Painter, Pen, Query, Shot } from "./painter.js";
import { fillCircle, label, strokeLine } from "./shapes.js";

const GROUND = "#0d1220";
const INK = "#e6ebf5";
const NEUTRAL = "#39425a";

/** A subject is a title, and so stays selected from frame to frame. */
export function createPainter({ width, height, isGrid, scenes }: Film<Shape[][]>): Painter {
  const titles = [...new Set(scenes.flatMap((shapes) => shapes.flatMap(({ title }) => title ?? [])))];
  const shapeOf = (subject: number, frame: number): Shape | undefined =>
    scenes[frame].findLast(({ title }: Shape): boolean => title === titles[subject]);
  const edge = isGrid ? -0.5 : 0;
  return {
    overlays: [],
    hasFog: false,
    findHint: titles[0] ?? "a title",
    turnsPerSecond: Math.min(8, Math.max(1, scenes.length / 15)),
    paintGround(pen: Pen): void {
      pen.fillStyle = GROUND;
      pen.fillRect(edge, edge, width, height);
    },
    paintUnits(pen: Pen, shot: Shot): void {
      for (const shape of scenes[shot.frame]) paintShape(pen, shape, shot);
    },
    pick(point: Point, reach: number, { frame }: Moment): number | null {
      const hit = scenes[frame].findLast((shape) => shape.title !== undefined && covers(shape, point, reach));
      return hit === undefined ? null : titles.indexOf(hit.title as string);
    },
    inspect(subject: number, { frame }: Moment): Inspection {
      const shape = shapeOf(subject, frame);
      const title = titles[subject];
      const radius = shape === undefined ? 0 : Math.max(...halfSizeOf(shape));
      const facts = Object.entries(shape?.facts ?? {});
      return { key: title, title, seat: shape?.seat ?? null, at: shape ?? null, radius, facts };
    },
    find({ words, numbers }: Query, frame: number): Found[] {
      return titles.flatMap((title: string, subject: number): Found[] => {
        const own: string[] = title.toLowerCase().match(/[a-z]+|\d+/g) ?? [];
        const fits = words.every((word) => own.includes(word));
        const ownNumbers = own.map(Number).filter(Number.isFinite);
        if (!fits || (numbers.length > 0 && ownNumbers.join() !== numbers.join())) return [];
        const first = shapeOf(subject, frame)
          ? frame
          : scenes.findIndex((_shapes, at) => shapeOf(subject, at));
        return [{ subject, frame: first }];
      });
    },
    deathsIn: () => [],
    deathOf: () => undefined,
  };
}

function paintShape(pen: Pen, shape: Shape, { colors, pixel }: Shot): void {
  const plain = shape.kind === "text" || shape.kind === "line" ? INK : NEUTRAL;
  // A pen ignores a colour that it cannot read, and so keeps the first.
  pen.fillStyle = colors[shape.seat ?? -1] ?? plain;
  if (shape.color) pen.fillStyle = shape.color;
  if (shape.kind === "circle") fillCircle(pen, shape, shape.radius);
  else if (shape.kind === "box")
    pen.fillRect(shape.x - shape.width / 2, shape.y - shape.height / 2, shape.width, shape.height);
  else if (shape.kind === "line") {
    Object.assign(pen, { strokeStyle: pen.fillStyle, lineWidth: 2 * pixel });
    strokeLine(pen, shape, shape.to);
  } else {
    Object.assign(pen, { textAlign: shape.align ?? "center", font: "600 20px ui-monospace, monospace" });
    label(pen, shape.text, shape, shape.size);
  }
}

function halfSizeOf(shape: Shape): [number, number] {
  if (shape.kind === "box") return [shape.width / 2, shape.height / 2];
  const radius = shape.kind === "circle" ? shape.radius : shape.kind === "text" ? shape.size / 2 : 0;
  return [radius, radius];
}

function covers(shape: Shape, { x, y }: Point, reach: number): boolean {
  const [across, down] = halfSizeOf(shape);
  return Math.abs(x - shape.x) <= Math.max(across, reach) && Math.abs(y - shape.y) <= Math.max(down, reach);
}

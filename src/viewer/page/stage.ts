import type { Painter, Pen, Shot } from "../../drawing/painter.js";
import { PLAYER_COLORS } from "../../drawing/palette.js";
import { FULL_TURN } from "../../drawing/shapes.js";
import type { Tile } from "./camera.js";
import { byId } from "./dom.js";
import { paintHeat } from "./heat.js";
import { paintMarks } from "./paint-marks.js";
import type { Theatre } from "./theatre.js";

/** Keeps the canvas the size of its box, and paints the game on it. */
export function mountStage(theatre: Theatre): void {
  const canvas = byId<HTMLCanvasElement>("board");
  const pen = canvas.getContext("2d", { alpha: false }) as Pen;
  const backdrop = getComputedStyle(canvas).backgroundColor;
  const resize = (): void =>
    theatre.camera.resize({ width: canvas.clientWidth, height: canvas.clientHeight });
  resize();
  new ResizeObserver((): void => theatre.act(resize)).observe(canvas);
  theatre.onTick((): void => {
    const { screen } = theatre.camera;
    const width = Math.round(screen.width * devicePixelRatio);
    const height = Math.round(screen.height * devicePixelRatio);
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    pen.fillStyle = backdrop;
    pen.fillRect(0, 0, width, height);
    pen.save();
    pen.scale(devicePixelRatio, devicePixelRatio);
    clipToMap(pen, theatre);
    paintMap(pen, theatre);
    pen.restore();
  });
}

function clipToMap(pen: Pen, { camera }: Theatre): void {
  const { width, height } = camera.windowSize();
  const [left, top] = [(camera.screen.width - width) / 2, (camera.screen.height - height) / 2];
  pen.beginPath();
  // A clip on whole pixels is much cheaper than one with soft edges.
  pen.rect(Math.round(left), Math.round(top), Math.round(width), Math.round(height));
  pen.clip();
}

function paintMap(pen: Pen, theatre: Theatre): void {
  const { camera, painter, moment, overlays, selected } = theatre;
  const { film, players } = theatre.data;
  const colors = [...players.keys()].map((seat: number): string => theatre.colorOf(seat));
  const marks = theatre.layers.shownAt(moment);
  const tiles = camera.tiles();
  Object.assign(pen, {
    font: "600 20px Inter, system-ui, sans-serif",
    textAlign: "center",
    textBaseline: "middle",
  });

  // Each pass covers every tile before the next begins, since units reach over their tile's edge.
  const pass = (paint: (shot: Shot) => void): void =>
    tiles.forEach(({ origin, visible }: Tile): void => {
      pen.save();
      pen.transform(camera.scale, 0, 0, camera.scale, origin.x, origin.y);
      paint({ ...moment, pixel: 1 / camera.scale, visible, colors, overlays, selected });
      pen.restore();
    });
  pass((shot: Shot): void => painter.paintGround(pen, shot));
  pass((): void => {
    for (const { layer, mark } of marks) {
      if (mark.kind === "heat") paintHeat(pen, mark, film, PLAYER_COLORS[layer.seat]);
    }
  });
  pass((shot: Shot): void => painter.paintUnits(pen, shot));
  pass((shot: Shot): void => paintMarks(pen, shot, film, marks));
  pass((shot: Shot): void => paintSelection(pen, shot, painter));
}

function paintSelection(pen: Pen, shot: Shot, painter: Painter): void {
  if (shot.selected === null) return;
  const { at, radius } = painter.inspect(shot.selected, shot);
  if (at === null) return;
  pen.strokeStyle = "#ffffff";
  pen.lineWidth = 2 * shot.pixel;
  for (let quarter = 0; quarter < 4; quarter++) {
    const start = ((quarter + 0.2) * FULL_TURN) / 4;
    pen.beginPath();
    pen.arc(at.x, at.y, Math.max(radius + 5 * shot.pixel, 11 * shot.pixel), start, start + 0.15 * FULL_TURN);
    pen.stroke();
  }
}

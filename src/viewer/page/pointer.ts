import type { Point } from "../../core/annotations.js";
import { byId } from "./dom.js";
import type { Theatre } from "./theatre.js";

const CLICK_SLACK_PIXELS = 4;
const PICK_REACH_PIXELS = 12;
const PIXELS_IN_A_WHEEL_LINE = 33;

/** The wheel zooms, a drag pans and a click inspects. */
export function mountPointer(theatre: Theatre): void {
  const canvas = byId("board");
  const { camera } = theatre;
  let last: Point | null = null;
  let travelled = 0;

  canvas.addEventListener("pointerdown", (event: PointerEvent): void => {
    if (event.button !== 0 || !event.isPrimary) return;
    canvas.setPointerCapture(event.pointerId);
    last = pixelOf(event);
    travelled = 0;
  });
  canvas.addEventListener("pointermove", (event: PointerEvent): void => {
    if (last === null || !event.isPrimary) return;
    const moved = { x: event.offsetX - last.x, y: event.offsetY - last.y };
    last = pixelOf(event);
    travelled += Math.hypot(moved.x, moved.y);
    if (travelled > CLICK_SLACK_PIXELS) theatre.act((): void => camera.panBy(moved));
  });
  canvas.addEventListener("pointerup", (event: PointerEvent): void => {
    if (last !== null && travelled <= CLICK_SLACK_PIXELS) theatre.act((): void => select(theatre, event));
  });
  canvas.addEventListener("lostpointercapture", (): void => {
    last = null;
  });
  canvas.addEventListener("wheel", (event: WheelEvent): void => {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode === event.DOM_DELTA_PIXEL ? 1 : PIXELS_IN_A_WHEEL_LINE);
    theatre.act((): void => camera.zoomBy(2 ** (-pixels / 300), pixelOf(event)));
  });
}

function select(theatre: Theatre, event: PointerEvent): void {
  const { camera, painter, moment } = theatre;
  const point = camera.pointAt(pixelOf(event));
  theatre.selected = point && painter.pick(point, PICK_REACH_PIXELS / camera.scale, moment);
}

function pixelOf(event: MouseEvent): Point {
  return { x: event.offsetX, y: event.offsetY };
}

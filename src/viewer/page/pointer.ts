import type { Point } from "../../core/annotations.js";
import { byId } from "./dom.js";
import type { Theatre } from "./theatre.js";

const CLICK_SLACK_PIXELS = 4;
const TAP_SLACK_PIXELS = 10;
const PICK_REACH_PIXELS = 12;
const PIXELS_IN_A_WHEEL_LINE = 33;

/** The wheel or a pinch zooms, a drag pans and a click inspects. */
export function mountPointer(theatre: Theatre): void {
  const canvas = byId("board");
  const { camera } = theatre;
  /** Where each finger or pressed mouse is. */
  const pointers = new Map<number, Point>();
  let travelled = 0;

  canvas.addEventListener("pointerdown", (event: PointerEvent): void => {
    if (event.button !== 0) return;
    canvas.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, pixelOf(event));
    travelled = pointers.size === 1 ? 0 : Number.POSITIVE_INFINITY;
  });
  canvas.addEventListener("pointermove", (event: PointerEvent): void => {
    if (!pointers.has(event.pointerId)) return;
    const before = gripOf(pointers);
    const after = gripOf(pointers.set(event.pointerId, pixelOf(event)));
    const moved = { x: after.x - before.x, y: after.y - before.y };
    travelled += Math.hypot(moved.x, moved.y);
    if (travelled <= slackOf(event)) return;
    theatre.act((): void => {
      if (pointers.size === 1) theatre.follow(false);
      if (before.span > 0 && after.span > 0) camera.zoomBy(after.span / before.span, before);
      camera.panBy(moved);
    });
  });
  canvas.addEventListener("pointerup", (event: PointerEvent): void => {
    if (!pointers.delete(event.pointerId) || travelled > slackOf(event)) return;
    theatre.act((): void => select(theatre, event));
  });
  canvas.addEventListener("pointercancel", ({ pointerId }: PointerEvent): void => {
    pointers.delete(pointerId);
  });
  canvas.addEventListener("wheel", (event: WheelEvent): void => {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode === event.DOM_DELTA_PIXEL ? 1 : PIXELS_IN_A_WHEEL_LINE);
    theatre.act((): void => camera.zoomBy(2 ** (-pixels / 300), pixelOf(event)));
  });
}

/** The middle of the first two pointers, and how far apart they are. */
function gripOf(pointers: ReadonlyMap<number, Point>): Point & { readonly span: number } {
  const [one, other = one] = pointers.values();
  return {
    x: (one.x + other.x) / 2,
    y: (one.y + other.y) / 2,
    span: Math.hypot(one.x - other.x, one.y - other.y),
  };
}

function slackOf({ pointerType }: PointerEvent): number {
  return pointerType === "mouse" ? CLICK_SLACK_PIXELS : TAP_SLACK_PIXELS;
}

function select(theatre: Theatre, event: PointerEvent): void {
  const { camera, painter, moment } = theatre;
  const point = camera.pointAt(pixelOf(event));
  theatre.selected = point && painter.pick(point, PICK_REACH_PIXELS / camera.scale, moment);
}

function pixelOf(event: MouseEvent): Point {
  return { x: event.offsetX, y: event.offsetY };
}

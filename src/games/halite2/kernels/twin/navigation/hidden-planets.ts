import { MAX_PLANETS } from "../../limits.js";
import { isPlanet } from "./walls.js";

/** The planets that hid one another's corners in one search. */
export const hiddenPlanets: Int32Array = new Int32Array(MAX_PLANETS);
export let hiddenCount: number = 0;

export function clearHidden(): void {
  hiddenCount = 0;
}

export function noteHidden(wall: number, blocker: number): void {
  if (!isPlanet(wall) || !isPlanet(blocker)) return;
  note(wall);
  note(blocker);
}

function note(wall: number): void {
  for (let place = 0; place < hiddenCount; place++) if (hiddenPlanets[place] === wall) return;
  hiddenPlanets[hiddenCount++] = wall;
}

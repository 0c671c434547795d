import { reserve } from "../../shared/memory";
import { MAX_PLANETS } from "../limits";
import { isPlanet } from "./walls";

/** The planets that hid one another's corners in one search. */
export const hiddenPlanets: StaticArray<i32> = reserve<i32>(MAX_PLANETS);
export let hiddenCount: i32 = 0;

export function clearHidden(): void {
  hiddenCount = 0;
}

export function noteHidden(wall: i32, blocker: i32): void {
  if (!isPlanet(wall) || !isPlanet(blocker)) return;
  note(wall);
  note(blocker);
}

function note(wall: i32): void {
  for (let place = 0; place < hiddenCount; place++) if (hiddenPlanets[place] === wall) return;
  hiddenPlanets[hiddenCount++] = wall;
}

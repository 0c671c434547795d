import type { MyAnt } from "halyard/ants";
import type { Situation } from "../situation.js";
import type { Dispatcher } from "./dispatcher.js";

const MOST_RAIDERS = 24;

/** Gives each enemy near one of our hills a guard, who meets it on its way there. The nearest get two. */
export function defend({ turn, enemies, toOurHills, water }: Situation, dispatcher: Dispatcher): void {
  const { alarmRange, guardPull } = turn.parameters;
  const raiders = enemies
    .filter((square: number): boolean => toOurHills.distance(square) <= alarmRange)
    .sort((first: number, second: number): number => toOurHills.distance(first) - toOurHills.distance(second))
    .slice(0, MOST_RAIDERS);
  const nearest = raiders.filter((square: number): boolean => toOurHills.distance(square) <= alarmRange / 2);
  for (const raider of [...raiders, ...nearest]) {
    const path = toOurHills.pathFrom(raider) ?? [];
    if (path.length === 0) continue;
    // The post nearest the raider that a guard can reach first; or else the last square before the hill.
    const free = dispatcher.free();
    const field = turn.grid.distanceField(turn.squaresOf(free), { blocked: water, limit: path.length });
    const last = path[Math.max(0, path.length - 2)];
    const post =
      path.find(
        (square: number, index: number): boolean => index >= 2 && field.distance(square) <= index - 1,
      ) ?? last;
    const guard: MyAnt | undefined = free[field.source(post)];
    if (guard !== undefined) dispatcher.send("guard", [guard], [post], guardPull);
  }
}

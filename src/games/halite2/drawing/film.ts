import type { Film } from "../../../core/film.js";
import type { Frame, Recording } from "../replay/format.js";
import type { Halite2Replay } from "../replay/open-replay.js";
import type { Constants } from "../rules/constants.js";
import { deathsOf } from "./deaths.js";
import { highlightsOf } from "./highlights.js";
import type { PlanetTrack, Scenes } from "./scenes.js";
import { planetTracks, shipTracks, volleysAfter } from "./tracks.js";

export function makeFilm({ recording }: Halite2Replay): Film<Scenes> {
  const { width, height, seed, constants, frames, player_names, stats } = recording;
  const ships = shipTracks(recording);
  const planets = planetTracks(recording);
  const deaths = deathsOf(recording, ships, planets);
  const fleet = (seat: number, frame: number): number => Object.keys(frames[frame].ships[seat]).length;
  const production = (seat: number, frame: number): number => productionOf(frames[frame], seat, constants);
  const held = (seat: number, frame: number): number =>
    planets.filter(({ states }: PlanetTrack): boolean => states[frame]?.seat === seat).length;
  const fleets = tabulate(recording, fleet);
  return {
    width,
    height,
    isGrid: false,
    captions: [`seed ${seed}`],
    ranks: player_names.map((_name: string, seat: number): number => stats[seat].rank),
    series: [
      { title: "Fleet", label: "Ships", values: fleets },
      { title: "Production per turn", label: "Prod.", values: tabulate(recording, production) },
      { title: "Planets", label: "Planets", values: tabulate(recording, held) },
    ],
    highlights: highlightsOf(recording, ships, planets, fleets),
    scenes: { constants, ships, planets, deaths, volleys: frames.map(volleysAfter) },
  };
}

function tabulate(
  { player_names, frames }: Recording,
  measure: (seat: number, frame: number) => number,
): number[][] {
  return player_names.map((_name: string, seat: number): number[] =>
    frames.map((_frame: Frame, frame: number): number => measure(seat, frame)),
  );
}

function productionOf({ ships }: Frame, seat: number, constants: Constants): number {
  const working = new Set<number | undefined>();
  let production = 0;
  for (const { docking } of Object.values(ships[seat])) {
    if (docking.status !== "docked") continue;
    production += working.has(docking.planet_id)
      ? constants.ADDITIONAL_PRODUCTIVITY
      : constants.BASE_PRODUCTIVITY;
    working.add(docking.planet_id);
  }
  return production;
}

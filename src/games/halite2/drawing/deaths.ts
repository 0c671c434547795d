import { blame } from "../../../drawing/blame.js";
import type { Death } from "../../../drawing/painter.js";
import { type Cause, type Culprit, causeOf } from "../replay/causes.js";
import type { EntityRecord, Recording } from "../replay/format.js";
import { type PlanetTrack, type ShipTrack, subjectOfPlanet } from "./scenes.js";

const UNEXPLAINED = "was destroyed";

export function deathsOf(
  recording: Recording,
  ships: readonly ShipTrack[],
  planets: readonly PlanetTrack[],
): Death[] {
  const causes = causesIn(recording);
  const shipDeaths = ships.map(({ id, seat, from, states }: ShipTrack): Death => {
    const cause = causes.get(`ship ${id}`) ?? "was removed when its player was ejected";
    return { turn: from + states.length, subject: id, seat, title: `Ship ${id}`, cause };
  });
  const planetDeaths = planets.map((planet: PlanetTrack): Death => {
    const { id, states } = planet;
    const cause = causes.get(`planet ${id}`) ?? UNEXPLAINED;
    const seat = states.at(-1)?.seat ?? null;
    return { turn: states.length, subject: subjectOfPlanet(planet), seat, title: `Planet ${id}`, cause };
  });
  return [...planetDeaths, ...shipDeaths].filter(
    ({ turn }: Death): boolean => turn < recording.frames.length,
  );
}

/** By the victim's type and id. */
function causesIn(recording: Recording): Map<string, string> {
  const causes = new Map<string, string>();
  for (const [frame, { events = [], ships }] of recording.frames.entries()) {
    for (const [index, { event, entity }] of events.entries()) {
      if (event !== "destroyed") continue;
      const cause = causeOf(recording, frame + 1, index);
      const health = ships[entity.owner ?? 0]?.[entity.id]?.health;
      causes.set(`${entity.type} ${entity.id}`, cause ? inWords(cause, entity, health) : UNEXPLAINED);
    }
  }
  return causes;
}

function inWords({ kind, culprits }: Cause, victim: EntityRecord, health: number): string {
  const ships = blame(
    culprits.map(({ id, owner = 0, damage }: Culprit) => ({
      player: owner,
      text: damage === undefined ? `ship ${id}` : `ship ${id} for ${Number(damage.toFixed(1))}`,
    })),
    victim.owner ?? null,
  );
  switch (kind) {
    case "contention":
      return `lost a fight for a docking spot, against ${ships}`;
    case "shot":
      return `was shot by ${ships}; it began the turn with ${health} health`;
    case "collision":
    case "own collision":
      return `${victim.type === "planet" ? "was rammed by" : "collided with"} ${ships}`;
    case "blast":
      return `was caught in the blast of planet ${culprits[0].id}`;
    case "planet":
      return `collided with planet ${culprits[0].id}`;
    case "edge":
      return "left the map";
  }
}

import type { AntsMessage, EndMessage, Settings, Sightings } from "./message.js";

export function settingsText(setup: Settings): string {
  return `turn 0
loadtime ${setup.loadTimeMs}
turntime ${setup.turnTimeMs}
rows ${setup.rows}
cols ${setup.cols}
turns ${setup.turns}
viewradius2 ${setup.viewRadius2}
attackradius2 ${setup.attackRadius2}
spawnradius2 ${setup.spawnRadius2}
player_seed ${setup.playerSeed}
`;
}

function resultsText(end: EndMessage): string {
  const list = (values: readonly (number | string | null)[]): string =>
    values.map((value: number | string | null): number | string => value ?? "None").join(" ");
  return `players ${end.playerCount}
score ${list(end.scores)}
status ${list(end.statuses)}
playerturns ${list(end.playerTurns)}
`;
}

export function sightingsText(seen: Sightings): string {
  let text = "";
  for (const { row, col } of seen.water) text += `w ${row} ${col}\n`;
  for (const { row, col, owner } of seen.hills) text += `h ${row} ${col} ${owner}\n`;
  for (const { row, col, owner } of seen.ants) text += `a ${row} ${col} ${owner}\n`;
  for (const { row, col } of seen.food) text += `f ${row} ${col}\n`;
  for (const { row, col, owner } of seen.dead) text += `d ${row} ${col} ${owner}\n`;
  return text;
}

/** The message as the official engine sends it. */
export function messageText(message: AntsMessage): string {
  if (message.phase === "setup") return `${settingsText(message)}ready\n`;
  const heading = message.phase === "turn" ? `turn ${message.turn}\n` : `end\n${resultsText(message)}`;
  return `${heading}${sightingsText(message)}go\n`;
}

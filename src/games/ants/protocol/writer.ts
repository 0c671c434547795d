import type { AntsMessage, EndMessage, Settings, Sightings, SquareReport } from "./message.js";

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

/** No line is longer: "a 255 255 9" and its line feed. */
const MAX_LINE_BYTES = 12;
const [ZERO, SPACE, LINE_FEED]: Buffer = Buffer.from("0 \n");

/** Writes a space and a number below 1,000, and returns the position after them. */
function putNumber(bytes: Buffer, start: number, value: number): number {
  let end = start;
  bytes[end++] = SPACE;
  if (value >= 100) bytes[end++] = ZERO + ((value / 100) | 0);
  if (value >= 10) bytes[end++] = ZERO + (((value / 10) | 0) % 10);
  bytes[end++] = ZERO + (value % 10);
  return end;
}

/** Made as bytes, because joining thousands of tiny strings would be a quarter of the referee's work. */
function blockText(key: string, reports: readonly (SquareReport & { owner?: number })[]): string {
  if (reports.length === 0) return "";
  const bytes = Buffer.allocUnsafe(MAX_LINE_BYTES * reports.length);
  let end = 0;
  for (const { row, col, owner } of reports) {
    bytes[end++] = key.charCodeAt(0);
    end = putNumber(bytes, putNumber(bytes, end, row), col);
    if (owner !== undefined) end = putNumber(bytes, end, owner);
    bytes[end++] = LINE_FEED;
  }
  return bytes.toString("latin1", 0, end);
}

export function sightingsText({ water, hills, ants, food, dead }: Sightings): string {
  return (
    blockText("w", water) +
    blockText("h", hills) +
    blockText("a", ants) +
    blockText("f", food) +
    blockText("d", dead)
  );
}

/** The message as the official engine sends it. */
export function messageText(message: AntsMessage): string {
  if (message.phase === "setup") return `${settingsText(message)}ready\n`;
  const heading = message.phase === "turn" ? `turn ${message.turn}\n` : `end\n${resultsText(message)}`;
  return `${heading}${sightingsText(message)}go\n`;
}

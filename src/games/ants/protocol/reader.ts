import { InputError } from "../../../core/errors.js";
import type { MessageReader, Protocol } from "../../../core/protocol.js";
import {
  type AntsMessage,
  CONTEST_SETTINGS,
  type EndMessage,
  type SetupMessage,
  type Sightings,
} from "./message.js";

/** The values of the lines that are not sightings, by key. */
type Headers = Map<string, string[]>;

function noSightings(): Sightings {
  return { water: [], hills: [], ants: [], food: [], dead: [] };
}

/** False if the words are not a sighting. */
function addSighting(seen: Sightings, words: readonly string[]): boolean {
  const key = words[0];
  if (key.length !== 1) return false;
  const row = Number(words[1]);
  const col = Number(words[2]);
  if (key === "a") seen.ants.push({ row, col, owner: Number(words[3]) });
  else if (key === "w") seen.water.push({ row, col });
  else if (key === "f") seen.food.push({ row, col });
  else if (key === "h") seen.hills.push({ row, col, owner: Number(words[3]) });
  else if (key === "d") seen.dead.push({ row, col, owner: Number(words[3]) });
  return true;
}

function wholeNumber(headers: Headers, key: string, fallback?: number): string {
  const word = headers.get(key)?.[0] ?? fallback?.toString();
  if (word !== undefined && /^-?\d+$/.test(word)) return word;
  throw new InputError(`the engine's message needs a line "${key}" with a whole number`);
}

function setupFrom(headers: Headers): SetupMessage {
  const setting = (key: string, fallback?: number): number => Number(wholeNumber(headers, key, fallback));
  return {
    phase: "setup",
    loadTimeMs: setting("loadtime", CONTEST_SETTINGS.loadTimeMs),
    turnTimeMs: setting("turntime", CONTEST_SETTINGS.turnTimeMs),
    rows: setting("rows"),
    cols: setting("cols"),
    turns: setting("turns", CONTEST_SETTINGS.turns),
    viewRadius2: setting("viewradius2", CONTEST_SETTINGS.viewRadius2),
    attackRadius2: setting("attackradius2", CONTEST_SETTINGS.attackRadius2),
    spawnRadius2: setting("spawnradius2", CONTEST_SETTINGS.spawnRadius2),
    playerSeed: BigInt(wholeNumber(headers, "player_seed", 0)),
  };
}

function endFrom(headers: Headers, seen: Sightings): EndMessage {
  const list = <T>(words: readonly string[] = [], parse: (word: string) => T): (T | null)[] =>
    words.map((word: string): T | null => (word === "none" ? null : parse(word)));
  // The status "crashed 0" is two words.
  const statuses = headers
    .get("status")
    ?.join(" ")
    .match(/[a-z]+(?: 0)?/g);
  return {
    phase: "end",
    playerCount: Number(wholeNumber(headers, "players", 0)),
    scores: list(headers.get("score"), Number),
    statuses: list(statuses ?? [], String),
    playerTurns: list(headers.get("playerturns"), Number),
    ...seen,
  };
}

function createReader(): MessageReader<AntsMessage> {
  const headers: Headers = new Map();
  let seen = noSightings();
  let turn = 0;

  const finish = (lastWord: string): AntsMessage => {
    if (lastWord === "ready") return setupFrom(headers);
    if (headers.has("end")) return endFrom(headers, seen);
    turn = Number(wholeNumber(headers, "turn", turn + 1));
    return { phase: "turn", turn, ...seen };
  };

  return (line: string): AntsMessage | null => {
    const words = line.trim().toLowerCase().split(/\s+/);
    if (addSighting(seen, words)) return null;
    const [key, ...values] = words;
    if (key !== "go" && key !== "ready") {
      headers.set(key, values);
      return null;
    }
    const message = finish(key);
    headers.clear();
    seen = noSightings();
    return message;
  };
}

/** The reader takes any letter case, and passes over blank lines and keys that it does not know. */
export const protocol: Protocol<AntsMessage> = {
  createReader,
  endsReply: (line: string): boolean => /^\s*go\s*$/i.test(line),
};

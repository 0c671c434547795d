import { InputError } from "../../../core/errors.js";
import type { MessageReader, Protocol } from "../../../core/protocol.js";
import { MAX_PLAYERS } from "../map/ants-map.js";
import {
  type AntsMessage,
  CONTEST_SETTINGS,
  type EndMessage,
  type OwnedReport,
  type SetupMessage,
  type Sightings,
} from "./message.js";

/** The values of the lines that are not sightings, by key. */
type Headers = Map<string, string[]>;

const USUAL_SIGHTING: RegExp = /^(?:w (\d{1,3}) (\d{1,3})|a (\d{1,3}) (\d{1,3}) (\d))$/;

function noSightings(): Sightings {
  return { water: [], hills: [], ants: [], food: [], dead: [] };
}

function integerAt(words: readonly string[], index: number): number {
  const value = Number(words[index]);
  if (Number.isSafeInteger(value)) return value;
  const line = JSON.stringify(words.join(" ").slice(0, 40));
  throw new InputError(`the engine's line ${line} needs a whole number as word ${index + 1}`);
}

/** Collects the sightings of one game, a message at a time. */
class SightingReader {
  private seen: Sightings = noSightings();
  private highestOwner: number = 0;

  /** False unless the line is an ant or water as the engine spells it. Those are most of the input. */
  addUsual(line: string): boolean {
    const match = USUAL_SIGHTING.exec(line);
    if (match === null) return false;
    if (line[0] === "w") this.seen.water.push({ row: Number(match[1]), col: Number(match[2]) });
    else this.seen.ants.push(this.noted(Number(match[3]), Number(match[4]), Number(match[5])));
    return true;
  }

  /** False if the words are not a sighting. */
  add(words: readonly string[]): boolean {
    const { seen } = this;
    const key = words[0];
    if (key === "a") seen.ants.push(this.owned(words));
    else if (key === "w") seen.water.push({ row: integerAt(words, 1), col: integerAt(words, 2) });
    else if (key === "f") seen.food.push({ row: integerAt(words, 1), col: integerAt(words, 2) });
    else if (key === "h") seen.hills.push(this.owned(words));
    else if (key === "d") seen.dead.push(this.owned(words));
    else return false;
    return true;
  }

  take(): Sightings {
    const { seen } = this;
    this.seen = noSightings();
    return seen;
  }

  private owned(words: readonly string[]): OwnedReport {
    const row = integerAt(words, 1);
    const col = integerAt(words, 2);
    // Older engines write None for an enemy that has no number yet, where the final one gives it the next.
    if (words[3] === "none") return { row, col, owner: Math.min(this.highestOwner + 1, MAX_PLAYERS - 1) };
    return this.noted(row, col, integerAt(words, 3));
  }

  private noted(row: number, col: number, owner: number): OwnedReport {
    if (owner > this.highestOwner) this.highestOwner = owner;
    return { row, col, owner };
  }
}

function wholeNumber(headers: Headers, key: string, fallback?: number): string {
  const word = headers.get(key)?.[0] ?? fallback?.toString();
  if (word !== undefined && /^-?\d+$/.test(word) && Number.isFinite(Number(word))) return word;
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
  const numbers = (key: string): (number | null)[] => {
    const values = headers.get(key) ?? [];
    const words = [key, ...values];
    return values.map((word: string, index: number): number | null =>
      word === "none" ? null : integerAt(words, index + 1),
    );
  };
  // The status "crashed 0" is two words.
  const statuses = headers
    .get("status")
    ?.join(" ")
    .match(/[a-z]+(?: 0)?/g);
  return {
    phase: "end",
    playerCount: Number(wholeNumber(headers, "players", 0)),
    scores: numbers("score"),
    statuses: (statuses ?? []).map((status: string): string | null => (status === "none" ? null : status)),
    playerTurns: numbers("playerturns"),
    ...seen,
  };
}

function createReader(): MessageReader<AntsMessage> {
  const headers: Headers = new Map();
  const sightings = new SightingReader();
  let turn = 0;

  const finish = (lastWord: string): AntsMessage => {
    const seen = sightings.take();
    if (lastWord === "ready") return setupFrom(headers);
    if (headers.has("end")) return endFrom(headers, seen);
    turn = Number(wholeNumber(headers, "turn", turn + 1));
    return { phase: "turn", turn, ...seen };
  };

  return (line: string): AntsMessage | null => {
    if (sightings.addUsual(line)) return null;
    const words = line.trim().toLowerCase().split(/\s+/);
    if (sightings.add(words)) return null;
    const [key, ...values] = words;
    if (key !== "go" && key !== "ready") {
      headers.set(key, values);
      return null;
    }
    const message = finish(key);
    headers.clear();
    return message;
  };
}

/** The reader takes any letter case, and passes over blank lines and keys that it does not know. */
export const protocol: Protocol<AntsMessage> = {
  createReader,
  endsReply: (line: string): boolean => /^\s*go\s*$/i.test(line),
};

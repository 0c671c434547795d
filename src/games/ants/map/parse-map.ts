import { InputError } from "../../../core/errors.js";
import { printable } from "../../../core/text.js";
import { MAX_SIDE } from "../../../grid/torus.js";
import {
  type AntsMap,
  MAX_HILLS_EACH,
  MAX_PLAYERS,
  MIN_PLAYERS,
  type Placement,
  squaresOf,
} from "./ants-map.js";
import { AntsTorus } from "./torus.js";

/** Sixteen times the text of the largest board. */
export const MAX_MAP_BYTES: number = 16 * MAX_SIDE ** 2;
const KEYS: readonly string[] = ["rows", "cols", "players", "score", "hive", "m"];

interface Line {
  readonly number: number;
  readonly key: string;
  readonly value: string;
}

interface Pieces {
  readonly water: Uint8Array;
  readonly hills: Placement[];
  readonly ants: Placement[];
  readonly food: number[];
}

function quoted(text: string): string {
  return `"${printable(text.slice(0, 20))}"`;
}

class MapFile {
  private readonly path: string;
  private readonly lines: Line[] = [];

  constructor(path: string, text: string) {
    this.path = path;
    if (text.length > MAX_MAP_BYTES)
      this.refuse(`is larger than the limit of ${MAX_MAP_BYTES / 2 ** 20} MiB`);
    text.split(/\r\n|[\r\n]/).forEach((untrimmed: string, index: number): void => {
      const line = untrimmed.trim();
      const key = line.split(/\s/, 1)[0].toLowerCase();
      if (KEYS.includes(key))
        this.lines.push({ number: index + 1, key, value: line.slice(key.length).trim() });
    });
  }

  parse(): AntsMap {
    const torus = new AntsTorus({
      height: this.count("rows", 1, MAX_SIDE),
      width: this.count("cols", 1, MAX_SIDE),
    });
    const playerCount = this.count("players", MIN_PLAYERS, MAX_PLAYERS);
    for (const line of [...this.withKey("score"), ...this.withKey("hive")]) {
      if (line.value.split(/\s+/).length === playerCount) continue;
      this.refuse(`"${line.key}" needs one number for each of the ${playerCount} players`, line);
    }
    const rows = this.withKey("m");
    if (rows.length !== torus.height) {
      const line = rows[torus.height] ?? this.withKey("rows")[0];
      this.refuse(`"rows" is ${torus.height}, but there are ${rows.length} "m" lines`, line);
    }
    const pieces: Pieces = { water: new Uint8Array(torus.area), hills: [], ants: [], food: [] };
    rows.forEach((line: Line, row: number): void => {
      if (line.value.length !== torus.width) {
        this.refuse(`"cols" is ${torus.width}, but this row has ${line.value.length} squares`, line);
      }
      this.readRow(line, torus.at(row, 0), playerCount, pieces);
    });
    return { source: this.path, torus, playerCount, ...pieces };
  }

  private readRow(line: Line, rowStart: number, playerCount: number, pieces: Pieces): void {
    for (let col = 0; col < line.value.length; col++) {
      const symbol = line.value[col];
      const square = rowStart + col;
      if (symbol === "%") pieces.water[square] = 1;
      else if (symbol === "*") pieces.food.push(square);
      else if (symbol !== ".") {
        const place = `${quoted(symbol)} at col ${col}`;
        if (!/[0-9a-j]/i.test(symbol)) this.refuse(`${place} is not one of . % * 0-9 a-j A-J`, line);
        const owner = Number.parseInt(symbol, 20) % 10;
        if (owner >= playerCount) {
          this.refuse(
            `${place} belongs to player ${owner}, but the players are 0 to ${playerCount - 1}`,
            line,
          );
        }
        if (/[a-j]/i.test(symbol)) pieces.ants.push({ square, owner });
        if (/[a-j]/.test(symbol)) continue;
        pieces.hills.push({ square, owner });
        if (squaresOf(pieces.hills, owner).length > MAX_HILLS_EACH) {
          this.refuse(`player ${owner} has more than the limit of ${MAX_HILLS_EACH} hills`, line);
        }
      }
    }
  }

  private count(key: string, least: number, most: number): number {
    const [line, ...repeats] = this.withKey(key);
    if (line === undefined) this.refuse(`there is no "${key}" line`);
    const value = Number(line.value);
    if (!/^\+?\d+$/.test(line.value) || value < least || value > most) {
      this.refuse(
        `"${key}" must be a whole number from ${least} to ${most}, not ${quoted(line.value)}`,
        line,
      );
    }
    const conflict = repeats.find((repeat: Line): boolean => Number(repeat.value) !== value);
    if (conflict !== undefined) this.refuse(`"${key}" was already ${value} on line ${line.number}`, conflict);
    return value;
  }

  private withKey(key: string): Line[] {
    return this.lines.filter((line: Line): boolean => line.key === key);
  }

  private refuse(cause: string, line?: Line): never {
    throw new InputError(`${this.path}${line === undefined ? "" : `, line ${line.number}`}: ${cause}`);
  }
}

/** Reads an official `.map` file, with the ants and food that it shows. */
export function parseMap(path: string, text: string): AntsMap {
  return new MapFile(path, text).parse();
}

import type { Point } from "../core/annotations.js";
import { InputError, messageOf } from "../core/errors.js";
import type { FeatureRows, NamedWeights } from "../core/forecast.js";
import { checkVersion } from "../core/format-version.js";

export const MOVE_MODEL_FORMAT = "halyard-move-model";
export const MOVE_MODEL_VERSION = 1;
/** Each opponent in each game has a copy of them. */
const MAX_WEIGHTS = 100_000;

/** For terms of categories alone. */
const NO_LEAD = -1;

/** The fields of a move, or of a unit, that hold a number or a boolean. */
export type MoveField<Move> = {
  [Name in keyof Move & string]: Move[Name] extends number | boolean ? Name : never;
}[keyof Move & string];

export interface MoveModelOptions<Move, Unit = object> {
  /** Each is a field of a move, or the product of several. */
  readonly features: readonly (MoveField<Move> | readonly MoveField<Move>[])[];
  /** Fields of the unit. Each feature has one more weight for its product with each of them. */
  readonly unitFeatures?: readonly MoveField<Unit>[];
  /** The fields that are categories, with a name for each value from 0. Each value has a weight of its own. */
  readonly categories?: Readonly<Partial<Record<MoveField<Move>, readonly string[]>>>;
  /** The JSON that `fit` wrote. A weight that it lacks is 0. */
  readonly weights?: unknown;
}

interface Field {
  readonly name: string;
  readonly levels: readonly string[] | undefined;
}

/** A feature, with its fields as places in the list of all fields. */
interface Term {
  readonly firstIndex: number;
  /** Without the first. */
  readonly numbers: readonly number[];
  readonly categories: readonly number[];
}

/** Successive terms with one first number, which are all skipped for a move where it is 0. */
interface Run {
  readonly lead: number;
  readonly terms: Term[];
}

/** Named features of a unit's possible moves, and the weights that every opponent starts with. */
export class MoveModel<Move extends Point, Unit = object> implements NamedWeights {
  /** Such as `closing*isAhead` or `risk=trade*crowd=alone`. */
  readonly names: readonly string[];
  readonly weights: Readonly<Float64Array>;
  private readonly fields: readonly Field[];
  private readonly unitFeatures: readonly string[];
  private readonly levelCounts: Int32Array;
  private readonly runs: Run[] = [];
  private readonly readings: Float64Array;

  constructor({ features, unitFeatures = [], categories, weights }: MoveModelOptions<Move, Unit>) {
    const products = features.map((feature) => (typeof feature === "string" ? [feature] : feature));
    const used = [...new Set(products.flat())];
    this.fields = used.map((name) => ({ name, levels: categories?.[name] }));
    this.levelCounts = Int32Array.from(this.fields, ({ levels }) => levels?.length ?? 0);
    this.readings = new Float64Array(used.length);
    this.unitFeatures = [...unitFeatures];
    const mostFeatures = MAX_WEIGHTS / (1 + unitFeatures.length);
    let names: string[] = [];
    for (const product of products) {
      const places = product.map((name) => used.indexOf(name));
      const [lead = NO_LEAD, ...numbers] = places.filter((place) => this.fields[place].levels === undefined);
      if (this.runs.at(-1)?.lead !== lead) this.runs.push({ lead, terms: [] });
      this.runs[this.runs.length - 1].terms.push({
        firstIndex: names.length,
        numbers,
        categories: places.filter((place) => this.fields[place].levels !== undefined),
      });
      const fields = places.map((place) => this.fields[place]);
      names = names.concat(namesOf(fields, mostFeatures - names.length));
    }
    names = names.flatMap((name) => [name, ...unitFeatures.map((field) => `${name}*${field}`)]);
    const distinct = new Set<string>();
    const repeated = names.find((name) => distinct.size === distinct.add(name).size);
    if (repeated !== undefined) throw new RangeError(`two weights are named ${repeated}`);
    this.names = names;
    this.weights = weights === undefined ? new Float64Array(names.length) : readWeights(weights, names);
  }

  encode(moves: readonly Move[], unit: Unit): FeatureRows {
    const factors = [1, ...this.unitFeatures.map((name) => factorOf(name, unit[name as keyof Unit]))];
    const rows = { starts: [0], indices: [] as number[], values: [] as number[], factors };
    for (const move of moves) {
      this.read(move);
      this.write(rows.indices, rows.values);
      rows.starts.push(rows.indices.length);
    }
    return rows;
  }

  private write(indices: number[], values: number[]): void {
    const { readings, levelCounts, runs } = this;
    for (let run = 0; run < runs.length; run++) {
      const { lead, terms } = runs[run];
      const first = lead === NO_LEAD ? 1 : readings[lead];
      for (let term = 0; first !== 0 && term < terms.length; term++) {
        const { firstIndex, numbers, categories } = terms[term];
        let value = first;
        for (let factor = 0; factor < numbers.length; factor++) value *= readings[numbers[factor]];
        if (value === 0) continue;
        let cell = 0;
        for (let factor = 0; factor < categories.length; factor++)
          cell = cell * levelCounts[categories[factor]] + (readings[categories[factor]] | 0);
        indices.push(firstIndex + cell);
        values.push(value);
      }
    }
  }

  private read(move: Move): void {
    const { fields, readings, levelCounts } = this;
    for (let place = 0; place < fields.length; place++) {
      const given = move[fields[place].name as keyof Move];
      const value = numberOf(given);
      const count = levelCounts[place];
      readings[place] = value;
      if (
        fields[place].levels === undefined ? Number.isFinite(value) : value >>> 0 === value && value < count
      )
        continue;
      const expected = count === 0 ? "a finite number or a boolean" : `a whole number from 0 to ${count - 1}`;
      throw new RangeError(`a move's ${fields[place].name} must be ${expected}, not ${given}`);
    }
  }
}

function numberOf(given: unknown): number {
  return typeof given === "number" ? given : given === true ? 1 : given === false ? 0 : Number.NaN;
}

function factorOf(name: string, given: unknown): number {
  const value = numberOf(given);
  if (Number.isFinite(value)) return value;
  throw new RangeError(`a unit's ${name} must be a finite number or a boolean, not ${given}`);
}

/** The last category changes fastest. */
function namesOf(fields: readonly Field[], most: number): string[] {
  if (fields.length === 0) throw new RangeError("a feature needs at least one field");
  if (fields.reduce((count, { levels }) => count * (levels?.length ?? 1), 1) > most)
    throw new RangeError(`a move model may have at most ${MAX_WEIGHTS} weights`);
  return fields
    .map(({ name, levels }) => levels?.map((level) => `${name}=${level}`) ?? [name])
    .reduce((names, parts) => names.flatMap((name) => parts.map((part) => `${name}*${part}`)));
}

function readWeights(document: unknown, names: readonly string[]): Float64Array {
  // `+model=` adds the file's name.
  const { file = "model.json", format, version, weights } = Object(document) as Record<string, unknown>;
  try {
    if (format !== MOVE_MODEL_FORMAT) throw new InputError("is not a move model, such as `fit` writes");
    checkVersion("a move model", version, MOVE_MODEL_VERSION);
    if (typeof weights !== "object" || weights === null) throw new InputError("has no weights");
    const places = new Map(names.map((name, place) => [name, place]));
    const vector = new Float64Array(names.length);
    for (const [name, weight] of Object.entries(weights)) {
      const place = places.get(name);
      if (place === undefined)
        throw new InputError(
          `the bot has no feature for the weight "${name}"; if it was removed, delete the weight`,
        );
      if (!Number.isFinite(weight)) throw new InputError(`the weight "${name}" must be a finite number`);
      vector[place] = weight;
    }
    return vector;
  } catch (error) {
    throw new InputError(`${file}: ${messageOf(error)}`);
  }
}

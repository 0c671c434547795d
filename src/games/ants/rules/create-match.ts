import { InputError } from "../../../core/errors.js";
import type { MatchOptions } from "../../../core/match.js";
import { Random } from "../../../core/random.js";
import { type AntsMap, normalStart } from "../map/ants-map.js";
import { generateMap } from "../map/generate-map.js";
import { parseMap } from "../map/parse-map.js";
import { CONTEST_SETTINGS } from "../protocol/message.js";
import { AntsMatch } from "./ants-match.js";
import { CONTEST_FOOD, drawFoodSettings, SymmetricFood } from "./chance.js";
import { CONTEST_CUTOFF, underClocks } from "./setup.js";

function chooseMap({ names, size, map: file }: MatchOptions, random: Random): AntsMap {
  if (file === undefined) return generateMap(names.length, random, size);
  const map = parseMap(file.path, file.text);
  const { height: rows, width: cols } = map.torus;
  if (map.playerCount !== names.length) {
    throw new InputError(`${file.path}: the map is for ${map.playerCount} players, not ${names.length}`);
  }
  if (size !== undefined && (size.width !== cols || size.height !== rows)) {
    throw new InputError(
      `--size ${size.width}x${size.height} contradicts ${file.path}, which is ${cols}x${rows}`,
    );
  }
  return map;
}

/** A game under the contest's settings. */
export function createMatch(options: MatchOptions): AntsMatch {
  const random = new Random(options.seed);
  const map = normalStart(chooseMap(options, random));
  const food = drawFoodSettings(CONTEST_FOOD, random);
  return new AntsMatch({
    map,
    names: options.names,
    settings: underClocks({ ...CONTEST_SETTINGS, playerSeed: BigInt(random.integer(2 ** 31)) }, options),
    cutoff: CONTEST_CUTOFF,
    isStrict: false,
    chance: new SymmetricFood(map, CONTEST_SETTINGS.viewRadius2, food, random),
    food,
    engineSeed: BigInt(options.seed),
  });
}

import { Random } from "../../src/core/random.js";
import { scenarioStart } from "../../src/games/ants/map/ants-map.js";
import { parseMap } from "../../src/games/ants/map/parse-map.js";
import { CONTEST_SETTINGS } from "../../src/games/ants/protocol/message.js";
import { AntsMatch } from "../../src/games/ants/rules/ants-match.js";
import { withoutFood } from "../../src/games/ants/rules/chance.js";
import { CONTEST_CUTOFF } from "../../src/games/ants/rules/setup.js";

export const mapText = (rows: string[], players = 2) =>
  `rows ${rows.length}\ncols ${rows[0].length}\nplayers ${players}\n${rows.map((row) => `m ${row}\n`).join("")}`;

export const reply = (...lines: string[]) => ({ lines: [...lines, "go"], milliseconds: 0, failure: null });

/** A match at turn 1 with the pieces as drawn and no new food. */
export function scene(rows: string[], { players = 2, settings = {}, ...overrides } = {}) {
  const match = new AntsMatch({
    map: scenarioStart(parseMap("scene", mapText(rows, players))),
    names: [..."abcdefghij".slice(0, players)],
    settings: { ...CONTEST_SETTINGS, playerSeed: 0n, ...settings },
    cutoff: CONTEST_CUTOFF,
    isStrict: false,
    chance: withoutFood(new Random(1)),
    food: { rate: 0, turn: 1, start: 1 },
    engineSeed: 0n,
    ...overrides,
  });
  match.step(Array(players).fill(reply()));
  return match;
}

/** Every ant steps at random, until the game ends or `lastTurn` is played. */
export function playAtRandom(match: AntsMatch, seed: number, lastTurn = Number.POSITIVE_INFINITY) {
  const random = new Random(seed);
  const answer = ({ id }) => {
    if (!match.isPlaying(id)) return null;
    const mine = (match.prompt(id).message().ants ?? []).filter((ant) => ant.owner === 0);
    return reply(...mine.map(({ row, col }) => `o ${row} ${col} ${random.pick([..."nesw"])}`));
  };
  while (!match.isOver && match.turn <= lastTurn) match.step(match.referee.board.players.map(answer));
  return match;
}

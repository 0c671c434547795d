import { InputError, isErrorOf } from "../../../core/errors.js";
import type { Answer } from "../../../core/match.js";
import { Random } from "../../../core/random.js";
import type { ResumeOptions } from "../../../core/replay.js";
import { AntsMatch } from "../rules/ants-match.js";
import type { Board } from "../rules/board.js";
import { type Chance, CONTEST_FOOD, drawFoodSettings, SymmetricFood, withoutFood } from "../rules/chance.js";
import type { Hill } from "../rules/pieces.js";
import type { CutoffSettings } from "../rules/setup.js";
import { MAX_TURNS, type Setup, underClocks } from "../rules/setup.js";
import { firstDifferenceInPieces } from "./differences.js";
import { Script } from "./playback.js";
import { REVISION, type Recording } from "./recording.js";
import { playAgain } from "./verify.js";

/** How far the final rules can follow a record. */
export interface Footing {
  readonly cutoff: CutoffSettings;
  /** The last turn that starts from the recorded position. */
  readonly lastTurn: number;
}

export function footingOf(recording: Recording): Footing {
  if (recording.replaydata.revision < REVISION) {
    throw new InputError("the replay is from before Ants had hills, so its game cannot go on");
  }
  const { computed, cutoff } = playAgain(recording, {});
  const departure = firstDifferenceInPieces(recording, computed)?.turn ?? MAX_TURNS;
  return {
    cutoff: { ...cutoff, turns: Math.min(cutoff.turns, MAX_TURNS) },
    lastTurn: Math.min(departure, computed.game_length),
  };
}

class ResumedMatch extends AntsMatch {
  private readonly script: Script;
  private readonly firstTurn: number;
  /** A bot that fails while it is shown the record is ejected when its own play would begin. */
  private readonly failures: (Answer | null)[] = [];

  constructor(setup: Setup, script: Script, firstTurn: number) {
    super(setup);
    this.script = script;
    this.firstTurn = firstTurn;
  }

  override step(answers: readonly (Answer | null)[]): void {
    const judged = answers.map((answer: Answer | null, seat: number): Answer | null => {
      if (answer?.failure) this.failures[seat] ??= answer;
      return answer && (this.failures[seat] ?? answer);
    });
    super.step(this.turn < this.firstTurn ? this.script.answersOf(this.turn) : judged);
  }
}

/** At the recorded rate. A game that had no food, or whose map cannot be dealt any, gets none. */
function newChance({ map, settings, food }: Setup, hadFood: boolean, random: Random): Chance {
  if (!hadFood) return withoutFood(random);
  const rates = { ...drawFoodSettings(CONTEST_FOOD, random), ...(food.turn > 0 ? food : {}) };
  try {
    return new SymmetricFood(map, settings.viewRadius2, rates, random);
  } catch (error) {
    if (isErrorOf(InputError, error)) return withoutFood(random);
    throw error;
  }
}

function check({ replaydata, game_length }: Recording, { lastTurn }: Footing, options: ResumeOptions): void {
  const { names, turn, maxTurns = turn } = options;
  if (names.length !== replaydata.players) {
    throw new InputError(`the replay has ${replaydata.players} players, not ${names.length}`);
  }
  if (!Number.isInteger(turn) || turn < 1 || turn > game_length) {
    throw new InputError(`the replay has turns 1 to ${game_length}, and no turn ${turn}`);
  }
  if (turn > lastTurn) {
    throw new InputError(
      `the replay departs from the rules in turn ${lastTurn}, so it cannot go on from turn ${turn}`,
    );
  }
  if (maxTurns < turn)
    throw new InputError(`a game of at most ${maxTurns} turns cannot go on from turn ${turn}`);
}

export function resume(recording: Recording, footing: Footing, options: ResumeOptions): AntsMatch {
  check(recording, footing, options);
  const { names, turn: firstTurn, seed } = options;
  const script = new Script(recording);
  const recorded = script.setupOf(footing.cutoff, {});
  const drawn = newChance(recorded, recording.replaydata.food.length > 0, new Random(seed));
  // The game's own seed deals the game's own food, so that the same bots play the same game.
  const firstDrawn = BigInt(seed) === recorded.engineSeed ? recording.game_length + 1 : firstTurn;
  const chanceIn = (turn: number): Chance => (turn < firstDrawn ? script : drawn);
  const chance: Chance = {
    placeFood: (board: Board): void => chanceIn(board.turn).placeFood(board),
    breakTies: (hills: Hill[], turn: number): Hill[] => chanceIn(turn).breakTies(hills, turn),
  };
  const settings = underClocks(recorded.settings, options);
  return new ResumedMatch(
    { ...recorded, names, settings, chance, engineSeed: BigInt(seed) },
    script,
    firstTurn,
  );
}

import { ENGINE_VERSION, type PlayerOutcome, type Recording } from "../format.js";
import { compare, type Mismatch } from "./compare.js";
import type { Leeway } from "./leeway.js";

type Outcomes = readonly PlayerOutcome[];

/** Compares what the file states. Response times cannot be played again, and the recording leaves them out. */
export function compareOutcomes(
  recording: Recording,
  computed: Outcomes,
  leeway: Leeway | null,
): Mismatch | null {
  const stated = computed.map((outcome, player) => ({ ...outcome, ...recording.statedStats[player] }));
  const mismatch = compare(["player"], stated, computed);
  if (mismatch === null || leeway === null) return mismatch;
  const credited = computed.map((outcome: PlayerOutcome, player: number): PlayerOutcome => {
    const { damage_dealt } = stated[player];
    const gap = Math.abs(damage_dealt - outcome.damage_dealt);
    if (gap === 0 || gap > leeway.doubtfulCredit[player]) return outcome;
    leeway.note("event order");
    return { ...outcome, damage_dealt };
  });
  const ranks = stated.map(({ rank }: PlayerOutcome): number => rank);
  const isAllowed = allowsRanks(recording, ranks, credited, leeway);
  const ranked = credited.map((outcome, player) =>
    isAllowed ? { ...outcome, rank: ranks[player] } : outcome,
  );
  return compare(["player"], stated, ranked);
}

function allowsRanks(
  recording: Recording,
  ranks: readonly number[],
  outcomes: Outcomes,
  leeway: Leeway,
): boolean {
  const bestFirst = ranks.map((_rank: number, place: number): number => ranks.indexOf(place + 1));
  if (bestFirst.includes(-1) || outcomes.every(({ rank }, player) => rank === ranks[player])) return false;
  // Any lot is possible, but only for a game that shows elsewhere that it is from a build not known here.
  const isUnknownBuild = recording.engine_version !== ENGINE_VERSION || leeway.accidents().length > 0;
  const leads = bestFirst.slice(1).map((lower: number, place: number): number => {
    const upper = bestFirst[place];
    return (
      outcomes[upper].last_frame_alive - outcomes[lower].last_frame_alive ||
      (outcomes[upper].last_frame_alive < 0 ? upper - lower : 0) ||
      outcomes[upper].total_ship_count - outcomes[lower].total_ship_count ||
      outcomes[upper].damage_dealt - outcomes[lower].damage_dealt
    );
  });
  if (Math.min(...leads) < (isUnknownBuild ? 0 : 1)) return false;
  if (leads.includes(0)) leeway.note("lot between tied players");
  return true;
}

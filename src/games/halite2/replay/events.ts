import type { Standing } from "../../../core/match.js";
import type { GameEvent } from "../../../core/replay.js";
import { causeOf } from "./causes.js";
import type { Recording } from "./format.js";
import { shipsIn } from "./read-recording.js";
import { wasEjected } from "./reenact.js";

export function standingsOf(recording: Recording): Standing[] {
  return recording.player_names.map((name: string, id: number): Standing => {
    const turn = ejectionTurn(recording, id);
    const ejected = turn < 0 ? null : turn === 0 ? "at start-up" : `on turn ${turn}`;
    return { id, name, rank: recording.stats[id].rank, ejected };
  });
}

export function* eventsOf(recording: Recording): Generator<GameEvent> {
  const { frames, player_names } = recording;
  const ejections = player_names.map((_name, player) => ejectionTurn(recording, player));
  for (let turn = 0; turn < frames.length; turn++) {
    for (const [player, when] of ejections.entries()) {
      if (when === turn) yield { turn, kind: "ejection", player };
    }
    if (turn === 0) continue;
    yield* dockingOf(recording, turn);
    const records = frames[turn - 1].events ?? [];
    for (const [index, { event, entity, x, y }] of records.entries()) {
      const at = { x, y };
      const subject = { player: entity.owner ?? null, unit: entity.id, at };
      if (event === "spawned") yield { turn, kind: "spawn", ...subject };
      else if (event === "attack") yield { turn, kind: event, ...subject };
      else if (entity.type === "planet") {
        const player = frames[turn - 1].planets?.[entity.id]?.owner ?? null;
        yield { turn, kind: event === "contention" ? event : "explosion", ...subject, player };
      } else yield { turn, kind: "death", ...subject, cause: causeOf(recording, turn, index)?.kind };
    }
  }
}

/** -1 for a player that never was. */
function ejectionTurn(recording: Recording, player: number): number {
  if (wasEjected(recording, 0, player)) return 0;
  const turn = recording.frames.findIndex(({ ships }) => Object.keys(ships[player]).length === 0);
  return turn > 0 && wasEjected(recording, turn, player) ? turn : -1;
}

function* dockingOf({ frames, constants }: Recording, turn: number): Generator<GameEvent> {
  for (const { id, owner, x, y, docking } of shipsIn(frames[turn])) {
    if (docking.turns_left !== constants.DOCK_TURNS) continue;
    const kind = docking.status === "docking" ? "dock" : "undock";
    yield { turn, kind, player: owner, unit: id, at: { x, y } };
  }
}

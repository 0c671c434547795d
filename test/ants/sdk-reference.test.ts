import { readFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import type { Direction, MyAnt } from "halyard/ants";
import { expect, it } from "vitest";
import { protocol } from "../../src/games/ants/protocol/reader.js";
import { createChunkReader } from "../../src/runtime/read-messages.js";
import { describeWithReference, referencePath } from "../support/reference.js";
import { type Strategy, scriptedBot, type TestTurn } from "./session.js";

type RecordedAnt = [row: number, col: number, spawned: number, died: number, owner: number, moves: string];
type RecordedHill = [row: number, col: number, owner: number, razed: number];
interface Recording {
  map: { data: string[] };
  ants: RecordedAnt[];
  hills: RecordedHill[];
}

const unzip = (...path: string[]) => gunzipSync(readFileSync(referencePath("ants", ...path))).toString();
const recordingOf = (name: string): Recording => JSON.parse(unzip("replays", `${name}.replay.gz`)).replaydata;

function playTranscript(name: string, player: number, strategy: Strategy) {
  const answer = scriptedBot("wasm");
  for (const message of createChunkReader(protocol)(unzip("wire", `${name}.bot${player}.input.gz`))) {
    answer(message, strategy);
  }
}

describeWithReference("the Ants SDK on official transcripts", () => {
  it.each([0, 1])("tracks every ant of xathis-2p-large's player %i from birth to death", (player) => {
    const ours = recordingOf("xathis-2p-large").ants.filter((ant) => ant[4] === player);
    const records = new Map<MyAnt, RecordedAnt>();
    playTranscript("xathis-2p-large", player, (turn) => {
      for (const ant of turn.myAnts.filter((ant) => !records.has(ant))) {
        const record = ours.find(
          ([row, col, spawned]) => row === ant.y && col === ant.x && spawned === turn.number - 1,
        );
        expect(record, `a new ant on turn ${turn.number}`).toBeDefined();
        records.set(ant, record as RecordedAnt);
      }
      const fallen = ours.filter((record) => record[3] === turn.number - 1);
      expect(new Set(turn.myDead.map((ant) => records.get(ant)))).toEqual(new Set(fallen));
      const wishes = turn.myAnts.map((ant) => {
        const [, , spawned, , , moves] = records.get(ant) as RecordedAnt;
        return { ant, directions: [...moves[turn.number - spawned - 1].replace("-", "")] as Direction[] };
      });
      turn.moveAll(wishes);
      expect(
        wishes.filter(({ ant, directions }) => ant.wasBlocked || ant.order !== (directions[0] ?? null)),
      ).toEqual([]);
    });
    expect(records.size).toBe(ours.filter((record) => record[2] < 450).length);
  });

  it.each([
    ["chaos-7p-brawl", [0, 1, 2, 3, 4, 5, 6]],
    ["chaos-4p-bad-orders", [0, 1, 2, 3]],
    ["cutoff-3p-strict-lone", [0, 1, 2]],
  ])("remembers the water, hills and sight of %s", (name, players) => {
    const { map, hills } = recordingOf(name);
    const terrain = map.data.join("");
    let turnsChecked = 0;
    for (const player of players) {
      const lastSeen = new Int32Array(terrain.length);
      playTranscript(name, player, (turn) => {
        markSight(turn, lastSeen);
        const water = Uint8Array.from(lastSeen, (seen, square) => +(seen > 0 && terrain[square] === "%"));
        expect(Buffer.from(turn.lastSeen.buffer).equals(Buffer.from(lastSeen.buffer))).toBe(true);
        expect(Buffer.from(turn.water).equals(water)).toBe(true);
        const believed = hills.filter(([row, col, , razed]) => {
          const seen = lastSeen[turn.grid.square(col, row)];
          return seen > 0 && seen <= razed;
        });
        const known = [...turn.myHills, ...turn.enemyHills].map(
          ({ x, y, owner }) => `${y} ${x} ${owner === 0}`,
        );
        expect(known.sort()).toEqual(
          believed.map(([row, col, owner]) => `${row} ${col} ${owner === player}`).sort(),
        );
        turnsChecked++;
      });
    }
    expect(turnsChecked).toBeGreaterThan(100);
  });
});

function markSight({ myAnts, grid, number, settings }: TestTurn, lastSeen: Int32Array) {
  const radius = Math.floor(Math.sqrt(settings.viewRadius2));
  for (const { x, y } of myAnts) {
    for (let down = -radius; down <= radius; down++) {
      for (let right = -radius; right <= radius; right++) {
        if (down * down + right * right <= settings.viewRadius2)
          lastSeen[grid.square(x + right, y + down)] = number;
      }
    }
  }
}

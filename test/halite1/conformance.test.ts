import { expect, it } from "vitest";
import { abandonSquares } from "../../src/games/halite1/board.js";
import { game } from "../../src/games/halite1/game.js";
import { generateMap } from "../../src/games/halite1/map/generate.js";
import { Halite1Match } from "../../src/games/halite1/rules/match.js";
import { halyard } from "../support/cli.js";
import { describeWithReference, referencePath } from "../support/reference.js";
import { playOut, referenceBytes, referenceJson, says, timedOut } from "./support.js";

const entries = () => referenceJson("replays", "index.json");

/** Plays a recorded game again from its seed. `onAsk` may answer in a seat's place. */
function restage(entry, onAsk = (_match: Halite1Match, _seat: number): string | undefined => undefined) {
  const replay = game.openReplay(referenceJson("replays", entry.file));
  const [width, height] = entry.requested;
  const map = generateMap(entry.seed, { width, height }, entry.map_players);
  for (let id = entry.bots.length + 1; id <= entry.map_players; id++) abandonSquares(map, id);
  const match = new Halite1Match(map, entry.bots, true);
  const orders = replay.players.map((_, seat) =>
    Array.from(replay.exchanges(seat), ({ recordedOrders }) => recordedOrders.join(" ")),
  );
  playOut(match, entry.bots.length, (seat, turn) => {
    if (entry.ejections.some((out) => out.player === seat + 1 && out.turn === turn)) return timedOut;
    return says(onAsk(match, seat) ?? (turn === 0 ? replay.players[seat].name : orders[seat][turn]));
  });
  return match;
}

describeWithReference("Halite I against the official engine's data", () => {
  it("generates all 35 maps", () => {
    const lines = referenceBytes("maps.jsonl.gz").toString().trim().split("\n");
    expect(lines).toHaveLength(35);
    for (const { seed, requested, players, ...official } of lines.map((line) => JSON.parse(line))) {
      expect(generateMap(seed, { width: requested[0], height: requested[1] }, players)).toEqual({
        width: official.width,
        height: official.height,
        productions: Uint8Array.from(official.productions.flat()),
        strengths: Uint8Array.from(official.strengths.flat()),
        owners: Uint8Array.from(official.owners.flat()),
      });
    }
  });

  it("verifies all 15 replays, gzip or plain", () => {
    const paths = entries().map(({ file }) => referencePath("halite1", "replays", file));
    expect(paths).toHaveLength(15);
    expect(halyard(["verify", ...paths])).toMatchObject({ status: 0, stderr: "" });
  });

  it("plays each game from its seed to the same file, ranks and last frames", async () => {
    for (const entry of entries()) {
      const match = restage(entry);
      const standings = match.standings();
      expect(standings.map(({ rank }) => rank)).toEqual(entry.ranks);
      expect(standings.map((_, seat) => match.lastFrameAlive(seat))).toEqual(entry.last_frame_alive);
      expect(referenceBytes("replays", entry.file).equals(await match.encodeReplay()), entry.file).toBe(true);
    }
  });

  it.each([
    ["strong-2p", 2],
    ["chaos-orders", 1],
  ])("exchanges the transcript of %s byte for byte", async (name, id) => {
    const lines = referenceBytes("wire", `${name}.p${id}.txt.gz`).toString().split("\n");
    const side = (mark: string) => lines.filter((line) => line.startsWith(mark)).map((line) => line.slice(2));
    const entry = entries().find(({ file }) => file === `${name}.hlt.gz`);
    const replies = side("> ");
    let sent = "";
    const match = restage(entry, (asking, seat) => {
      if (seat !== id - 1) return undefined;
      sent += asking.prompt(seat).text();
      return replies[asking.turn];
    });
    expect(sent).toBe(`${side("< ").join("\n")}\n`);
    expect(referenceBytes("replays", entry.file).equals(await match.encodeReplay())).toBe(true);

    const exchanges = game.openReplay(referenceJson("replays", entry.file)).exchanges(id - 1);
    expect(Array.from(exchanges, ({ prompt }) => prompt.text()).join("")).toBe(sent);
  });

  it("shows a bot the board without the player that failed in the set-up", () => {
    const replay = game.openReplay(referenceJson("replays", "chaos-tie.hlt.gz"));
    const [setup, first] = replay.exchanges(0);
    expect(setup.prompt.message().owners).toContain(4);
    expect(first.prompt.message().owners).not.toContain(4);
    expect([...replay.exchanges(3)]).toHaveLength(1);
  });

  it("fails a replay with one strength changed in the turn of two ejections", () => {
    const document = referenceJson("replays", "chaos-eject.hlt.gz");
    const original = document.frames[90][29][23][1];
    document.frames[90][29][23][1] ^= 1;
    expect(game.openReplay(document).verify()).toEqual({
      turn: 90,
      subject: "square (23, 29) strength",
      recorded: `${original ^ 1}`,
      computed: `${original}`,
    });
  });
});

import { readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { Colonies } from "../../src/games/ants/drawing/colonies.js";
import { Sight } from "../../src/games/ants/drawing/sight.js";
import { unpackFrames } from "../../src/games/halite1/drawing/scenes.js";
import { placeOf } from "../../src/games/halite2/drawing/scenes.js";
import { loadGame } from "../../src/loader/games.js";
import { readReplayFile } from "../../src/replay/replay-file.js";
import { describeWithReference, referencePath } from "../support/reference.js";

async function open(name, file) {
  const { game, replay, document } = await readReplayFile(referencePath(name, "replays", file));
  return { replay, document, film: JSON.parse(JSON.stringify(game.film(replay))) };
}

it("ranks a Halite I bot that failed in the set-up last", async () => {
  const game = await loadGame("halite1");
  const match = game.createMatch({
    names: ["a", "b"],
    seed: 1,
    size: { width: 10, height: 10 },
    record: true,
  });
  match.step([
    { lines: ["a"], milliseconds: 0, failure: null },
    { lines: [], milliseconds: 0, failure: { kind: "crash", reason: "exited" } },
  ]);
  const replay = game.openReplay(JSON.parse(String(await match.encodeReplay())));
  expect(game.film(replay).ranks).toEqual([1, 2]);
});

describeWithReference("the films of official replays", () => {
  it("rank Halite I's players as the engine did, and keep every strength", async () => {
    const index = JSON.parse(readFileSync(referencePath("halite1", "replays", "index.json"), "utf8"));
    for (const { file, ranks } of index.filter(({ width, height }) => width * height < 700)) {
      const { film, document } = await open("halite1", file);
      expect(film.ranks, file).toEqual(ranks);
      expect([...unpackFrames(film.scenes).at(-1).strengths]).toEqual(
        document.frames
          .at(-1)
          .flat()
          .map(([, strength]) => strength),
      );
    }
  });

  it("put each Halite II ship where the replay has it", async () => {
    const { film, document } = await open("halite2", "ladder-2p-shummie.hlt");
    const errors = film.scenes.ships.flatMap((ship) =>
      ship.states.map((_state, age) => {
        const [shown, recorded] = [
          placeOf(ship, ship.from + age),
          document.frames[ship.from + age].ships[ship.seat][ship.id],
        ];
        return Math.hypot(shown.x - recorded.x, shown.y - recorded.y);
      }),
    );
    expect(errors).toHaveLength(film.series[0].values.flat().reduce((sum, ships) => sum + ships));
    expect(errors.filter((error) => !(error < 0.01))).toEqual([]);
  });

  it("show an Ants player the ants and water that the referee sent it", async () => {
    const { film, replay } = await open("ants", "chaos-7p-brawl.replay.gz");
    const colonies = new Colonies(film);
    const sight = new Sight(colonies, film.scenes.viewradius2);
    const water = [...Array(colonies.torus.area).keys()].filter((square) => colonies.isWater(square));
    let waterSent = 0;
    for (const { turn, prompt } of replay.exchanges(2)) {
      if (turn === 0) continue;
      const frame = turn - 1;
      const { sees, hasSeen } = sight.at({ frame, viewpoint: 2 });
      const sent = prompt
        .text()
        .match(/^a \d+ \d+/gm)
        .map((line) => colonies.torus.at(...line.split(" ").slice(1).map(Number)));
      const shown = colonies
        .antsIn(frame)
        .map(({ path, from }) => path[frame - from])
        .filter(sees);
      expect(shown.sort()).toEqual(sent.sort());
      waterSent += prompt.text().match(/^w /gm)?.length ?? 0;
      expect(water.filter(hasSeen)).toHaveLength(waterSent);
    }
    expect(waterSent).toBeGreaterThan(100);
  });
});

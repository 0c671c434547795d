import { existsSync } from "node:fs";
import { Random } from "halyard";
import { playGame } from "halyard/arena";
import { expect, it } from "vitest";
import { summariseChart } from "../../src/arena/losses/charts.js";
import { courseOf, sampledTurns } from "../../src/arena/losses/course.js";
import { scoresBySize } from "../../src/arena/losses/tables.js";
import { readReplayFile } from "../../src/replay/replay-file.js";
import { growerSource, project, TINY } from "./support.js";

/** Games whose chart is noise until `partAt`, and leans towards the winner from then on. */
function planted(seed: number, partAt: number) {
  const random = new Random(seed);
  return Array.from({ length: 120 }, (_, index) => {
    const points = Number(random.chance(0.5));
    const own = sampledTurns(200).map(
      (turn) => 100 + random.integer(20) + (turn >= partAt ? 30 * points : 0),
    );
    const charts = [{ title: "Units", own, rival: own.map(() => 110) }];
    const course = { width: 10 + (index >> 1), height: 10, charts, cause: "outgrown" as const, turn: 1 };
    return { index, round: index >> 1, seat: index % 2, turns: 200, points, course };
  });
}

it.each([1, 2, 3])("finds the turn at which games were made to part, and none in noise (seed %i)", (seed) => {
  const { parting, wins, losses } = summariseChart(planted(seed, 52), 0);
  expect(parting).toEqual({ turn: 52, interval: [52, 52] });
  expect(Math.abs(Number(wins?.own.at(-1)) - 139.5)).toBeLessThan(2 * Number(wins?.margin.at(-1)));
  expect(Math.abs(Number(losses?.own.at(-1)) - 109.5)).toBeLessThan(2 * Number(losses?.margin.at(-1)));
  expect(summariseChart(planted(seed, 1000), 0).parting).toBeNull();
});

it("gives intervals that hold the true score about 95 times in 100", () => {
  const rows = Array.from({ length: 100 }, (_, seed) => scoresBySize(planted(seed, 0))).flat();
  const held = rows.filter(([{ interval }]) => interval[0] <= 0.5 && interval[1] >= 0.5);
  expect(rows).toHaveLength(400);
  expect(held.length / rows.length).toBeGreaterThan(0.91);
  expect(held.length / rows.length).toBeLessThan(0.995);
});

const halite2Bot = (body: string) =>
  `import { defineBot } from "halyard/halite2"; export default defineBot({ name: "bot", play(turn) { ${body} } });`;

it.each([
  ["ejection", "if (turn.number === 5) process.exit()", "settler", 5],
  [
    "own collisions",
    "for (const ship of turn.myShips) if (ship.y !== turn.myShips[0].y) turn.thrust(ship, 3, ship.y < turn.myShips[0].y ? 90 : 270)",
    "settler",
    1,
  ],
  ["outgrown", "", "settler", undefined],
])("blames a loss on %s", async (cause, body, rival, turn) => {
  const { path, write } = project();
  write("bot.ts", halite2Bot(body));
  await playGame({
    game: "halite2",
    bots: [path("bot.ts"), rival],
    seed: 1,
    maxTurns: 70,
    replay: path("a"),
  });
  const { game, replay } = await readReplayFile(path("a"));
  expect(courseOf(game, replay, { own: 0, rival: 1 })).toMatchObject({
    cause,
    turn: turn ?? expect.any(Number),
  });
});

it("does not take a rival's later end, in a game that goes on without both, for catching up", () => {
  const quiet = { turnCount: 100, players: [{ id: 0 }, { id: 1 }], events: () => [] };
  const own = Array.from({ length: 101 }, (_, turn) => (turn < 80 ? 3 : 0));
  const rival = own.map((_, turn) => (turn < 20 ? 3 : turn < 90 ? 9 : 0));
  const film = () => ({ width: 1, height: 1, series: [{ title: "Units", values: [own, rival] }] });
  expect(courseOf({ film } as never, quiet as never, { own: 0, rival: 1 })).toMatchObject({
    cause: "outgrown",
    turn: 20,
  });
});

it("reports on saved games too, with each row leading to a loss at its turn, and names as text", () => {
  const { json, run, write, read, path } = project();
  const bot = "<i>&.ts";
  write(bot, growerSource("if (turn.number > 9) return"));
  const duel = [
    "compare",
    "halite1",
    bot,
    "improved",
    ...TINY,
    "--games",
    "6",
    "--seed",
    "1",
    "--max-turns",
    "30",
    "--losses",
    "0",
    "--results",
    "#a b.jsonl",
  ];
  expect(json(...duel).report).toBeNull();
  const { report, losses } = json(...duel, "--report", "out/report.html");
  expect(report.causes.reduce((sum, row) => sum + row.losses, 0)).toBe(losses);
  expect(report.bySeat.map((row) => [row.label, row.games])).toEqual([
    ["0", 3],
    ["1", 3],
  ]);
  expect(report.bySize).toMatchObject([{ label: "8x8", games: 6 }]);
  const { replay, page, turn } = report.causes[0].example;
  expect([existsSync(path(page)), run("verify", replay).status]).toEqual([true, 0]);
  expect(read("out/report.html")).toContain(`href="../%23a%20b-losses/${page.split("/")[1]}#turn=${turn}"`);
  expect(read("out/report.html")).not.toContain("<i>");

  const fresh = json(...duel, "--report", "out/report.html", "--fresh").report;
  expect(fresh).toEqual(report);
  write("mine.html", "<p>mine</p>");
  expect(run(...duel, "--report", "mine.html").status).toBe(2);
});

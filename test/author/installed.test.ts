import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { shellQuote } from "../../src/core/text.js";
import { scratchFolder } from "../support/cli.js";
import { AWKWARD_NAME, checkout, shell, userEnvironment } from "./support.js";

// The lock file spares npm from resolving every dependency again.
const INSTALL = `cp ${shellQuote(join(checkout, "package-lock.json"))} .; NODE_EXTRA_CA_CERTS="$CA_CERTS_FOR_NPM" npm install --prefer-offline --no-audit --no-fund`;

it("the whole loop works from the installed package, outside the checkout", { timeout: 400_000 }, () => {
  const home = scratchFolder();
  const run = shell(userEnvironment(join(home, "node_modules/.bin")));
  // From a copy without scripts: some versions of npm would otherwise rebuild `dist` under the other tests.
  const stage = scratchFolder();
  const shipped = JSON.parse(readFileSync(join(checkout, "package.json"), "utf8")).files.filter(
    (entry) => entry[0] !== "!",
  );
  run(
    `tar -c package.json README.md LICENSE ${shipped.join(" ").replaceAll("/**", "")} | tar -x -C ${shellQuote(stage)}`,
    checkout,
  );
  run(`npm pkg delete scripts; npm pack --pack-destination ${shellQuote(home)}`, stage);
  run(`echo {} > package.json; ${INSTALL} ./halyard-*.tgz`, home);

  // Not inside `home`, where the project would find that installation in place of its own.
  const project = join(scratchFolder(), AWKWARD_NAME);
  run(`halyard new halite1 ${shellQuote(project)} --kernel`, home);
  const printed = run(
    `halyard play halite1 bot.ts random --seed 1 --size 15x15 --max-turns 40 --backend verify --replay a.hlt --annotate
    halyard view a.hlt --out a.html
    halyard rerun a.hlt bot.ts --player 1 --turn 30
    halyard profile a.hlt bot.ts --player 1 --backend wasm
    halyard pack halite1 bot.ts --out packed.js
    halyard rerun a.hlt "node packed.js" --player 1 --turn 40`,
    project,
  );
  expect(printed).toMatch(/1 +1 +MyBot.*30 of 30 turns.*kernel:crowding.*40 of 40 turns/s);
  expect(readFileSync(join(project, "a.html"), "utf8")).toContain("<canvas");

  const own = join(scratchFolder(), AWKWARD_NAME);
  run(`halyard new game ${shellQuote(own)}`, home);
  const lines = Number(run("cat *.* .gitignore bots/* | wc -l", own));
  expect(lines).toBeLessThan(200);
  const compared = run(
    `halyard play ./game.ts bot.ts gambler --view; halyard compare ./game.ts bot.ts gambler --games 4 --workers 1`,
    own,
  );
  expect(compared).toMatch(/Watch it in a browser.* in 4 games/s);

  const checked = run(
    `${INSTALL}; npm test; npm run typecheck; npm run bench -- --sizes 10 --time 1`,
    project,
  );
  expect(checked).toMatch(/pass 4.*100 spots, 10 units/s);
});

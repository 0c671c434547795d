import * as culori from "culori";
import { expect, it } from "vitest";
import { PLAYER_COLORS } from "../../src/drawing/palette.js";

const SIGHTS = {
  "normal sight": (color) => color,
  protanopia: culori.filterDeficiencyProt(1),
  deuteranopia: culori.filterDeficiencyDeuter(1),
  tritanopia: culori.filterDeficiencyTrit(1),
};

it.each(Object.entries(SIGHTS))("keeps ten players' colours apart under %s", (_name, see) => {
  const seen = PLAYER_COLORS.map((color) => culori.clampRgb(see(culori.rgb(color))));
  const gaps = seen.flatMap((one, index) =>
    seen.slice(0, index).map((other) => culori.differenceCiede2000()(one, other)),
  );
  expect(gaps).toHaveLength(45);
  expect(Math.min(...gaps)).toBeGreaterThan(12);
});

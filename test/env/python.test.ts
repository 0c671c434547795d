import { spawnSync } from "node:child_process";
import { resolve } from "node:path";
import { createEnv } from "halyard/env";
import { expect, it } from "vitest";
import { describeNeeding } from "../support/reference.js";

const python = (...args: string[]) =>
  spawnSync(process.env.HALYARD_PYTHON ?? "python3", ["-B", ...args], {
    encoding: "utf8",
    env: { ...process.env, PYTHONPATH: resolve("src/env/python") },
  });

describeNeeding(
  "Python with gymnasium",
  python("-c", "import gymnasium").status === 0,
  "the Python client",
  () => {
    it("passes Gymnasium's checks, and its own", () => {
      const { status, stderr } = python("test/env/client_checks.py");
      expect(stderr).toMatch(/Ran 4 tests.*\s+OK/);
      expect(status).toBe(0);
    });

    it("is given the library's numbers, and its server ends with a message when it dies", async () => {
      const { stdout, stderr } = python(
        "-c",
        `import json, os, numpy
from halyard_env import HalyardVectorEnv
env = HalyardVectorEnv("halite2", games=2)
seen, _ = env.reset(seed=5)
for _ in range(40):
    seen, rewards, _, _, info = env.step(numpy.tile(numpy.arange(env.max_units) % 3, (4, 1)))
rows = seen["action_mask"].any(axis=2)
masks = seen["action_mask"][rows] @ (1 << numpy.arange(env.action_count))
arrays = dict(features=seen["features"][rows].ravel(), masks=masks, units=seen["units"][rows], counts=seen["count"], rewards=rewards, seeds=info["seed"])
print(json.dumps({name: array.tolist() for name, array in arrays.items()}), flush=True)
os._exit(0)`,
      );
      const env = await createEnv({ game: "halite2", games: 2 });
      let batch = await env.reset(5);
      for (let step = 0; step < 40; step++) {
        batch = await env.step(
          [...batch.counts].flatMap((count) => Array.from({ length: count }, (_, row) => row % 3)),
        );
      }
      const names = ["features", "masks", "units", "counts", "rewards", "seeds"] as const;
      expect(batch.masks.length).toBeGreaterThan(4);
      expect(JSON.parse(stdout)).toEqual(Object.fromEntries(names.map((name) => [name, [...batch[name]]])));
      expect(stderr).toBe("halyard env: the client went away without closing the environment\n");
    });
  },
);

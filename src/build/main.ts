import { chmodSync } from "node:fs";
import { buildKernels } from "./build-kernels.js";
import { bundlePages } from "./bundle-pages.js";

await buildKernels();
await bundlePages();
chmodSync("dist/src/cli/main.js", 0o755);

import { chmodSync } from "node:fs";
import { buildKernels } from "./build-kernels.js";
import { bundleViewerPages } from "./bundle-viewer.js";

await buildKernels();
await bundleViewerPages();
chmodSync("dist/src/cli/main.js", 0o755);

import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { create } from "tar";
import { packageRoot } from "../backend/package-root.js";

interface KitManifest {
  readonly version: string;
  readonly engines: object;
  readonly files: readonly string[];
  readonly devDependencies: Readonly<Record<string, string>>;
}

export function readKitManifest(): KitManifest {
  return JSON.parse(readFileSync(join(packageRoot, "package.json"), "utf8"));
}

/**
 * This installation as an npm package. The name `halyard` on the public registry is somebody else's, and a
 * link to this folder would tie the project to one machine.
 */
export function kitTarball(): { readonly name: string; readonly content: Uint8Array } {
  const { version, files } = readKitManifest();
  const shipped = files.filter((pattern: string): boolean => !pattern.startsWith("!"));
  const entries = ["package.json", "README.md", "LICENSE", ...shipped].flatMap(expand);
  const options = { cwd: packageRoot, prefix: "package", gzip: true, portable: true, sync: true } as const;
  return { name: `vendor/halyard-${version}.tgz`, content: create(options, entries).read() as Buffer };
}

/** The paths for a pattern of `files`, which may have `*` for one whole folder. Any other must name a path. */
function expand(pattern: string): string[] {
  const [parent, below] = pattern.replace("/**", "").split("/*/");
  if (below === undefined) return [pattern];
  return readdirSync(join(packageRoot, parent))
    .map((name: string): string => join(parent, name, below))
    .filter((path: string): boolean => existsSync(join(packageRoot, path)));
}

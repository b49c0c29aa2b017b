// Run by the build, in Node: starts the engine from a folder of parts, and lets precompute.py work there.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import process from "node:process";
import { pathToFileURL } from "node:url";

const folder = process.argv[2];
const load = (name) => import(pathToFileURL(join(folder, name)));
const read = (name) => readFileSync(join(folder, name));

try {
  const [{ loadPyodide }, { startEngine }] = await Promise.all([
    load("pyodide.mjs"),
    load("engine.mjs"),
  ]);
  const { python } = await startEngine(loadPyodide, [new Response(read("packages"))], {
    indexURL: folder,
    lockInfo: JSON.parse(read("pyodide-lock.json")).info,
  });
  python.mountNodeFS("/parts", folder);
  python.pyimport("wordsieve.web.site.browser.precompute").precompute("/parts");
  process.exit(0);
} catch (error) {
  console.error(error.message);
  process.exit(1);
}

// Runs a Python program in Pyodide, since only Pyodide's own Python can make bytecode for it.
// The arguments are Pyodide's folder, the program, and folders to mount at the root under their own names.
import { basename, join } from "node:path";
import { pathToFileURL } from "node:url";

const [runtime, program, ...folders] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(join(runtime, "pyodide.mjs")).href);
const pyodide = await loadPyodide({ env: { PYTHONHASHSEED: "0" } });
for (const folder of folders) pyodide.mountNodeFS(`/${basename(folder)}`, folder);
try {
  pyodide.runPython('import sys; sys.path += ["/libraries", "/app"]');
  pyodide.runPython(program);
} catch (error) {
  console.error(error.message);
  process.exit(1);
}

// Starts Python with the kernels beside it. The worker runs this, and so does the build, in Node.

const STACK_BYTES = 4 << 20;
const TAR_BLOCK = 512;
const PACKAGES = "/packages";
export const HOME = "/home/wordsieve";

/** The content of a gzipped file. */
export function gunzip(response) {
  return new Response(response.body.pipeThrough(new DecompressionStream("gzip")));
}

/** The files of a gzipped tar archive, by path. */
async function unpack(response) {
  const bytes = new Uint8Array(await gunzip(await response).arrayBuffer());
  const text = (start, size) =>
    new TextDecoder().decode(bytes.subarray(start, start + size)).split("\0")[0];
  const files = new Map();
  for (let at = 0; bytes[at];) {
    const size = parseInt(text(at + 124, 12), 8);
    const path = [text(at + 345, 155), text(at, 100)].filter(Boolean).join("/");
    files.set(path, bytes.subarray(at + TAR_BLOCK, at + TAR_BLOCK + size));
    at += TAR_BLOCK * (1 + Math.ceil(size / TAR_BLOCK));
  }
  return files;
}

/** Each kernel's `run`, working in Python's memory with a stack of its own and Python's libm. */
function linkKernels(runtime, files) {
  const { kernels } = JSON.parse(new TextDecoder().decode(files.get("kernels/index.json")));
  const integer = (value, mutable) => new WebAssembly.Global({ value: "i32", mutable }, value);
  const aligned = (size) => (runtime._malloc(size + 64) + 63) & -64;
  const stackTop = aligned(STACK_BYTES) + STACK_BYTES;
  return Promise.all(
    kernels.map(async (_, number) => {
      const module = await WebAssembly.compile(files.get(`kernels/${number}.wasm`));
      const constants = files.get(`kernels/${number}.data`);
      const base = aligned(constants.length);
      new Uint8Array(runtime.memory.buffer).set(constants, base);
      const env = {
        __linear_memory: runtime.memory,
        __memory_base: integer(base, false),
        __stack_pointer: integer(stackTop, true),
      };
      for (const { name } of WebAssembly.Module.imports(module)) env[name] ??= runtime[`_${name}`];
      return (await WebAssembly.instantiate(module, { env })).exports.run;
    }),
  );
}

/**
 * The engine: `bridge` is the module site/browser/bridge.py, and `files` is Python's file system.
 * `archives` are the responses that bring its packages, and `options` are Pyodide's own.
 */
export async function startEngine(loadPyodide, archives, options) {
  const [python, ...contents] = await Promise.all([
    loadPyodide({
      ...options,
      lockFileContents: { info: options.lockInfo, packages: {} },
      env: { WORDSIEVE_HOME: HOME, PYTHONDONTWRITEBYTECODE: "1" },
    }),
    ...archives.map(unpack),
  ]);
  const files = new Map(contents.flatMap((content) => [...content]));
  const linking = linkKernels(python._module, files);
  for (const [path, bytes] of files) {
    python.FS.mkdirTree(`${PACKAGES}/${path}`.replace(/\/[^/]*$/, ""));
    python.FS.writeFile(`${PACKAGES}/${path}`, bytes, { canOwn: true });
  }
  python.FS.mkdirTree(HOME);
  python.pyimport("sys").path.append(PACKAGES);
  const runs = await linking;
  const bridge = python.pyimport("wordsieve.web.site.browser.bridge");
  bridge.connect((number) => runs[number]);
  return { bridge, files: python.FS, python };
}

// Loads the engine, reporting its progress, and then answers the page's requests one at a time.

import { ENGINE } from "./build.js";
import { DataFolder } from "./data-folder.js";
import { HOME, gunzip, startEngine } from "./engine.js";

const address = (path) => new URL(`../../${path}`, import.meta.url).href;
const sizes = new Map(Object.entries(ENGINE.sizes).map(([path, size]) => [address(path), size]));
const total = [...sizes.values()].reduce((sum, size) => sum + size);
let received = 0;

async function count(body) {
  const reader = body.getReader();
  for (let part; !(part = await reader.read()).done;) {
    received += part.value.length;
    postMessage({ received, total });
  }
}

// Pyodide fetches its own files, tells nobody how far it is, and waits for ever if one fails.
const plainFetch = fetch;
globalThis.fetch = async (url, options) => {
  try {
    const response = await plainFetch(url, options);
    if (!response.ok) throw new Error(`${url} gave ${response.status}.`);
    if (sizes.has(String(url))) count(response.clone().body).catch(fail);
    return String(url) === address(ENGINE.library) ? gunzip(response) : response;
  } catch (error) {
    fail(error);
    throw error;
  }
};

// Pyodide also keeps a failure here to itself, and not every host names WebAssembly's type.
const instantiate = WebAssembly.instantiateStreaming;
WebAssembly.instantiateStreaming = async (pending, imports) => {
  const headers = { "Content-Type": "application/wasm" };
  const response = await pending;
  const isNamed = response.headers.get("Content-Type") === headers["Content-Type"];
  const instance = instantiate(
    isNamed ? response : new Response(response.body, { headers }),
    imports,
  );
  instance.catch(fail);
  return instance;
};

function fail(error) {
  postMessage({ broken: error?.message ?? String(error) });
}

async function start() {
  const archives = ENGINE.archives.map((path) => fetch(address(path)));
  const { loadPyodide } = await import(address(`${ENGINE.runtime}/pyodide.js`));
  const engine = await startEngine(loadPyodide, archives, {
    indexURL: address(ENGINE.runtime),
    stdLibURL: address(ENGINE.library),
    createPyodideModule: async (settings) =>
      (await import(address(`${ENGINE.runtime}/pyodide.asm.js`))).default(settings),
    lockInfo: ENGINE.lockInfo,
  });
  globalThis.memory = engine.python._module.memory; // for a debugger to look at
  const folder = new DataFolder(engine.files, HOME);
  const { failure } = await folder.transact(() => engine.bridge.prepare_data());
  postMessage({ ready: true, failure });
  return { bridge: engine.bridge, folder };
}

function unsavedReply(failure) {
  return JSON.stringify({
    status: 507,
    value: { error: `This browser did not save that. ${failure}` },
  });
}

const engine = start();
engine.catch(fail);
onunhandledrejection = (event) => {
  event.preventDefault();
  fail(event.reason);
};

onmessage = async ({ data: { route, body } }) => {
  try {
    const { bridge, folder } = await engine;
    const { result, changed, failure } = await folder.transact(() => bridge.reply(route, body));
    const reply = failure ? unsavedReply(failure) : result;
    postMessage({ reply, changed });
  } catch (error) {
    fail(error);
  }
};

// A site's web worker: Pyodide, running `site/worker.py`. It takes a setup, and then messages.

import {
  download,
  type Files,
  type FromWorker,
  fetched,
  type Setup,
  type ToWorker,
} from "../site/shared";

interface Python {
  store(files: string): string;
  receive(text?: string): string;
}

interface Pyodide {
  unpackArchive(archive: ArrayBuffer, format: string, options: { extractDir: string }): void;
  loadPackage(name: string): Promise<unknown>;
  runPython(code: string): (...given: unknown[]) => Python;
}

type Library = [module: string, name: string, isCompiled: boolean];

const CODE = "/code";
const START = `import sys
sys.path.insert(0, "${CODE}")
sys.dont_write_bytecode = True
from tabletop_widgets.site.worker import Worker
Worker`;

const tell = (content: FromWorker) => postMessage(content);
const inSite = (path: string) => new URL(path, new URL("..", location.href)).href;
const pack = async (name: string) => (await download(inSite(paths[`${name}.pack`]))).arrayBuffer();

let pyodide: Pyodide;
let python: Python;
let paths: Setup["paths"];

async function unpack(archive: Promise<ArrayBuffer>): Promise<void> {
  pyodide.unpackArchive(await archive, "xztar", { extractDir: CODE });
}

async function start(setup: Setup, files: Files): Promise<void> {
  const { language, lesson: page } = setup;
  paths = setup.paths;
  const packs = ["tabletop_widgets", ...(language === "en" ? [] : [language])].map(pack);
  const blocks = page && fetched(inSite(paths[`${page}.blocks.json`]));
  const indexURL = inSite(setup.pyodide);
  pyodide ??= await (await import(`${indexURL}pyodide.mjs`)).loadPyodide({ indexURL });
  for (const each of packs) await unpack(each);
  const given = JSON.stringify({ language, files, page, lesson: await blocks });
  python = pyodide.runPython(START)("/autosaves", given);
  await answer();
}

/** If it cannot be had, Python finds that out when it tries again, and says so. */
async function load([module, name, isCompiled]: Library): Promise<void> {
  tell({ loading: name });
  await (isCompiled ? pyodide.loadPackage(module) : unpack(pack(module))).catch(console.error);
}

async function answer(message?: string): Promise<void> {
  const answered: FromWorker & { library?: Library } = JSON.parse(python.receive(message));
  if (!answered.library) return tell(answered);
  await load(answered.library);
  await answer(message);
}

async function take({ setup, files, message }: ToWorker): Promise<void> {
  if (setup) return start(setup, files);
  if (Object.keys(files).length) tell(JSON.parse(python.store(JSON.stringify(files))));
  if (message) await answer(message);
}

let work = Promise.resolve();
self.onmessage = ({ data }) => {
  work = work.then(() => take(data)).catch((error) => tell({ fault: String(error) }));
};

// A site's web worker: Pyodide, running `site/worker.py`. It takes a setup, and then messages.

import { download, type Files, type FromWorker, fetched, type Setup } from "../site/shared";

interface Pyodide {
  unpackArchive(archive: ArrayBuffer, format: string, options: { extractDir: string }): void;
  loadPackage(name: string): Promise<unknown>;
  runPython(code: string): (...given: unknown[]) => { receive(text?: string): string };
}

type Library = [module: string, name: string, isCompiled: boolean];

const CODE = "/code";
const START = `import sys
sys.path.insert(0, "${CODE}")
sys.dont_write_bytecode = True
from tabletop_widgets.site.worker import Worker
Worker`;

const tell = (content: FromWorker) => postMessage(content);
const pack = async (name: string) => (await download(`python/${name}.pack`)).arrayBuffer();

let pyodide: Pyodide;
let python: { receive(text?: string): string };

async function unpack(archive: Promise<ArrayBuffer>): Promise<void> {
  pyodide.unpackArchive(await archive, "gztar", { extractDir: CODE });
}

async function start({ pyodide: path, language, lesson, files }: Setup & { files: Files }) {
  const packs = ["tabletop_widgets", ...(language === "en" ? [] : [language])].map(pack);
  const blocks = lesson && fetched(`data/${lesson}.blocks.json`);
  const indexURL = new URL(path, location.href).href;
  pyodide = await (await import(`${indexURL}pyodide.mjs`)).loadPyodide({ indexURL });
  for (const each of packs) await unpack(each);
  const setup = JSON.stringify({ language, files, lesson: await blocks });
  python = pyodide.runPython(START)("/autosaves", setup);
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

let work = Promise.resolve();
self.onmessage = ({ data }) => {
  work = work
    .then(() => (typeof data === "string" ? answer(data) : start(data)))
    .catch((error) => tell({ fault: String(error) }));
};

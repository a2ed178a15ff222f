// A site's service worker. The network comes first, so a new build shows at once; then its copy.

interface Lasting extends Event {
  waitUntil(work: Promise<unknown>): void;
}
declare const self: {
  registration: { scope: string };
  clients: { claim(): Promise<void> };
  skipWaiting(): void;
  oninstall: () => void;
  onactivate: (event: Lasting) => void;
  onmessage: (event: Lasting & MessageEvent<string>) => void;
  onfetch: (event: Lasting & { request: Request; respondWith(r: Promise<Response>): void }) => void;
};

interface Manifest {
  version: string;
  /** By language; "" for every language. */
  files: Record<string, string[]>;
  pyodide: string[];
}

const { scope } = self.registration;
const opened = () => caches.open(`tabletop-widgets ${scope}`);

/** Copy all that a reader of this language needs, unless this build has been copied already. */
async function copy(language: string): Promise<void> {
  const [cache, response] = await Promise.all([opened(), fetch("files.json")]);
  const { version, files, pyodide }: Manifest = await response.json();
  const mark = `copied/${language}`;
  if ((await (await cache.match(mark))?.text()) === version) return;
  await cache.addAll(["./", ...files[""], ...files[language], ...pyodide]);
  await cache.put(mark, new Response(version));
}

async function answer(event: Lasting, request: Request): Promise<Response> {
  const cache = await opened();
  const copied = () => cache.match(request, { ignoreSearch: true, ignoreVary: true });
  try {
    const response = await fetch(request);
    // A library is large, so it is copied only once it has been needed.
    if (response.ok && /\.(whl|zip)$/.test(request.url) && !(await copied()))
      event.waitUntil(cache.put(request, response.clone()));
    return response;
  } catch {
    return (await copied()) ?? Response.error();
  }
}

self.oninstall = () => self.skipWaiting();
self.onactivate = (event) => event.waitUntil(self.clients.claim());
self.onmessage = (event) =>
  event.waitUntil(copy(event.data).then(() => event.source?.postMessage("")));
self.onfetch = (event) => {
  const { request } = event;
  const isOurs = request.method === "GET" && !request.url.startsWith(`${scope}lite/`);
  if (isOurs) event.respondWith(answer(event, request));
};

export {};

// A site's service worker. It keeps a copy of one whole build, for use offline.

interface Lasting extends Event {
  waitUntil(work: Promise<unknown>): void;
}
declare const self: {
  registration: { scope: string };
  clients: { claim(): Promise<void> };
  skipWaiting(): void;
  oninstall: () => void;
  onactivate: (event: Lasting) => void;
  onmessage: (event: Lasting & MessageEvent) => void;
  onfetch: (event: Lasting & { request: Request; respondWith(r: Promise<Response>): void }) => void;
};

const { scope } = self.registration;
const opened = () => caches.open(`tabletop-widgets ${scope}`);
const COPIED = "copied"; // it holds the version of the copy
const isLibrary = (url: string) => url.endsWith(".whl");
/** What is at such an address never changes. At any other, a cached answer may be out of date. */
const isVersioned = (url: string) => url.startsWith(`${scope}versioned/`) || !url.startsWith(scope);
const fresh = (request: Request) =>
  isVersioned(request.url) ? request : new Request(request, { cache: "no-cache" });

/** Replace the copy with the host's build: all of it, or if any file fails, none. */
async function copy(): Promise<void> {
  const [cache, response] = await Promise.all([opened(), fetch(fresh(new Request("files.json")))]);
  const { version, files }: { version: string; files: string[] } = await response.json();
  if ((await (await cache.match(COPIED))?.text()) === version) return;
  const wanted = ["./", ...files].map((path) => new Request(path));
  const had = new Set((await cache.keys()).map(({ url }) => url));
  await cache.addAll(wanted.filter(({ url }) => !(isVersioned(url) && had.has(url))).map(fresh));
  for (const { url } of wanted) had.delete(url);
  for (const url of had) if (!isLibrary(url)) await cache.delete(url);
  await cache.put(COPIED, new Response(version));
}

async function answer(event: Lasting, request: Request): Promise<Response> {
  const cache = await opened();
  const copied = await cache.match(request, { ignoreSearch: true, ignoreVary: true });
  if (copied && isVersioned(request.url)) return copied;
  try {
    const response = await fetch(fresh(request));
    // A library is large, so it is copied only once it has been needed.
    if (response.ok && isLibrary(request.url) && !copied)
      event.waitUntil(cache.put(request, response.clone()));
    return response;
  } catch {
    return copied ?? Response.error();
  }
}

self.oninstall = () => self.skipWaiting();
self.onactivate = (event) => event.waitUntil(self.clients.claim());
self.onmessage = (event) => event.waitUntil(copy().then(() => event.source?.postMessage("")));
self.onfetch = (event) => {
  const { request } = event;
  const isOurs = request.method === "GET" && !request.url.startsWith(`${scope}lite/`);
  if (isOurs) event.respondWith(answer(event, request));
};

export {};

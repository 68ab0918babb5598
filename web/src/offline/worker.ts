// The service worker, which keeps the editor's files so that it opens without a network.
declare const self: ServiceWorkerGlobalScope;
/** What a first visit loads. Python is kept too, once it has been used. */
declare const SHELL: string[];
declare const VERSION: string;

/** A server that is slower than this is taken to be out of reach. */
const PATIENCE_MS = 4000;
// One origin may host an editor for each of several courses.
const FAMILY = `roomwright ${self.registration.scope} `;
const CACHE = FAMILY + VERSION;

async function install(): Promise<void> {
  const cache = await caches.open(CACHE);
  await cache.addAll([new Request("./", { cache: "no-cache" }), ...SHELL]);
  try {
    await cache.add("settings.json");
    const settings = (await (await cache.match("settings.json"))?.json()) as { rules?: unknown };
    if (typeof settings.rules === "string") await cache.add(settings.rules);
  } catch {
    // The page itself says what is wrong with the settings.
  }
}

async function activate(): Promise<void> {
  const old = (await caches.keys()).filter((name) => name.startsWith(FAMILY) && name !== CACHE);
  await Promise.all(old.map((name) => caches.delete(name)));
  await self.clients.claim();
}

async function respond(event: FetchEvent, path: string): Promise<Response> {
  const cache = await caches.open(CACHE);
  const key = path === "index.html" || path === "" ? "./" : path;
  // An asset's name changes with its content. Anything else may have been changed by the instructor.
  const isAsset = path.startsWith("assets/");
  const kept = await (isAsset ? caches : cache).match(key);
  if (kept && isAsset) return kept;
  const fresh = fetch(event.request, isAsset ? {} : { cache: "no-cache" }).then((response) => {
    if (response.ok) event.waitUntil(cache.put(key, response.clone()));
    return response;
  });
  if (!kept) return fresh;
  const tooLate = new Promise<Response>((resolve) => setTimeout(() => resolve(kept), PATIENCE_MS));
  return Promise.race([fresh.catch(() => kept), tooLate]);
}

self.addEventListener("install", (event) => event.waitUntil(install()));
self.addEventListener("activate", (event) => event.waitUntil(activate()));
self.addEventListener("fetch", (event) => {
  const [{ scope }, [address = ""]] = [self.registration, event.request.url.split(/[?#]/)];
  if (event.request.method === "GET" && address.startsWith(scope)) {
    event.respondWith(respond(event, address.slice(scope.length)));
  }
});

export type {};

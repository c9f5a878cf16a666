// Keeps one release in one language, and stands in for a server that cannot be reached. It is
// served as written and belongs to no release: a page tells it which to keep. So it does not matter
// which release the worker itself came from, and a rollback is like any other upgrade.
// A changed worker takes over only once the site's tabs have closed, as a swap under them can stall
// a page that is opening. So later pages and servers must go on working with this one.
const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));

const SHELL = "/offline-shell";
const RELEASE = "Saratoga-Release";
const PATIENCE_MS = 3000;
const LATE_PAGE_AWAITED_MS = 60_000;
const LATE_PAGE_LASTS_MS = 15_000;
const PROBE_LIMIT_MS = 10_000;
const DOWNLOAD_LIMIT_MS = 120_000;
const TRIES_FOR_A_FILE = 5;

/** A page that took too long, and may yet come. The shell that stood in then reloads and gets it,
 * so a slow line loses no time. It may hold names, and is never stored.
 * @type {{url: string, answer: Promise<Response>} | null} */
let late = null;

worker.addEventListener("install", (event) => {
  // Where a browser can, it sends the API's requests on without waking the worker.
  const condition = { urlPattern: { pathname: "/api/*", search: "" } };
  /** @type {any} */ (event).addRoutes?.({ condition, source: "network" });
});

worker.addEventListener("activate", (event) => {
  // With preloading, a page is asked for while the worker is still waking.
  event.waitUntil(
    Promise.all([worker.registration.navigationPreload.enable(), worker.clients.claim()]),
  );
});

worker.addEventListener("message", (event) => {
  // After a failure all is as it was, and the next page asks again.
  event.waitUntil(navigator.locks.request("keep", () => keep(event.data)).catch(() => {}));
});

worker.addEventListener("fetch", (event) => {
  const { request } = event;
  const { origin, pathname, search } = new URL(request.url);
  if (request.method !== "GET" || origin !== location.origin) return;
  if (pathname.startsWith("/static/")) event.respondWith(file(request, pathname.split("/")[2]));
  else if (pathname + search === "/api/site?probe") event.respondWith(probe(request));
  else if (request.mode === "navigate" && !pathname.startsWith("/api/"))
    event.respondWith(page(event));
});

/** @param {RequestInfo} request */
const kept = (request) => caches.match(request, { ignoreVary: true }).catch(() => undefined);

/** @param {{release: string, language: string, back: string}} wanted */
async function keep({ release, language, back }) {
  const name = `saratoga-${release}-${language}`;
  const signal = AbortSignal.timeout(DOWNLOAD_LIMIT_MS);
  /** What the page has loaded comes from the browser's own cache. @param {string} path */
  const download = async (path) => {
    const answer = await fetch(path, { signal, priority: "low" });
    if (!answer.ok || answer.headers.get(RELEASE) !== release) throw new Error("Not this one.");
    return answer;
  };
  if (!(await caches.match(SHELL, { cacheName: name }))) {
    const list = await download(`/offline-files/${language}`);
    /** @type {{shell: string, files: string[]}} */
    const { shell, files } = await list.json();
    const cache = await caches.open(name);
    try {
      await Promise.all(files.map(async (path) => cache.put(path, await download(path))));
      // The shell goes in last, and marks the set as whole. It keeps the site's security headers.
      const headers = new Headers(list.headers);
      headers.set("Content-Type", "text/html; charset=utf-8");
      for (const header of ["Content-Length", "Content-Encoding"]) headers.delete(header);
      await cache.put(SHELL, new Response(shell, { headers }));
    } catch (error) {
      await caches.delete(name);
      throw error;
    }
  }
  for (const other of await caches.keys()) if (other !== name) await caches.delete(other);
  const picture = `/static/${release}/backs/${back}.svg`;
  if (!(await kept(picture))) await (await caches.open(name)).put(picture, await download(picture));
}

/** In a rolling upgrade a server of another release may answer, with its own file, so ask again.
 * @param {Request} request @param {string} release */
async function file(request, release) {
  const copy = await kept(request);
  if (copy) return copy;
  for (let left = ["script", "style"].includes(request.destination) ? TRIES_FOR_A_FILE : 1; ; ) {
    const answer = await fetch(request);
    const { headers } = answer;
    const foreign = headers.get("Cache-Control") === "no-store" && headers.get(RELEASE) !== release;
    if (!foreign || !--left) return answer;
    answer.body?.cancel();
  }
}

/** Fails also where only a proxy answers, to say that it has no server. @param {Response} answer */
function fromServer(answer) {
  if (answer.type === "error" || answer.status >= 502) throw new Error("No server.");
  return answer;
}

/** @param {FetchEvent} event */
async function page(event) {
  const { request } = event;
  /** @type {Promise<Response>} */
  const asked = Promise.resolve(event.preloadResponse).then((early) => early ?? fetch(request));
  const earlier = late?.url === request.url ? [late.answer] : [];
  late = null;
  const answer = Promise.any([asked.then(fromServer), ...earlier]);
  const settled = answer.catch(() => null);
  const inTime = await Promise.race([settled, sleep(PATIENCE_MS)]);
  if (inTime) return inTime;
  const shell = await kept(SHELL);
  if (!shell) return answer.catch(() => asked);
  const waiting = { url: request.url, answer };
  late = waiting;
  const forget = () => {
    if (late === waiting) late = null;
  };
  // A browser drops a preload when its event ends.
  const over = Promise.race([settled, sleep(LATE_PAGE_AWAITED_MS)]);
  event.waitUntil(over.then((came) => came && sleep(LATE_PAGE_LASTS_MS)).then(forget));
  return shell;
}

/** Answers 204 for a failure, which the page would otherwise log each time.
 * @param {Request} request */
function probe(request) {
  const arrived = late ? [late.answer.then(() => new Response())] : [];
  // Past the browser's cache, where it would queue behind an earlier one that hangs.
  const asked = fetch(request, { cache: "no-store", signal: AbortSignal.timeout(PROBE_LIMIT_MS) });
  return Promise.any([asked.then(fromServer), ...arrived]).catch(
    () => new Response(null, { status: 204 }),
  );
}

/** @param {number} ms @returns {Promise<void>} */
function sleep(ms) {
  return new Promise((resolve) => setTimeout(resolve, ms));
}

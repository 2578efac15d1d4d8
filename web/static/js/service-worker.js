// sw.js, at the static site's root. The network comes first, so a redeployed site shows at once. Without it,
// files come from one whole release: a new one replaces the old only when all of it is stored.

/** @type {{version: string, files: string[]}} server/offline.go writes it in, so this file changes with any other */
const RELEASE = JSON.parse("{}");

const worker = /** @type {any} */ (self);
const { scope } = worker.registration;
const prefix = `mqlab ${scope} `;
const store = prefix + RELEASE.version;
const own = new Set(RELEASE.files.map((file) => new URL(file, scope).href));

async function install() {
  const cache = await caches.open(store);
  await cache.addAll([...own].map((url) => new Request(url, { cache: "no-cache" })));
  await worker.skipWaiting();
}

async function dropOlderReleases() {
  for (const name of await caches.keys()) if (name.startsWith(prefix) && name !== store) await caches.delete(name);
}

/**
 * @param {Request} request
 * @param {string} url of the file
 */
async function answer(request, url) {
  try {
    return await fetch(request, { cache: "no-cache" });
  } catch {
    return (await caches.match(url, { cacheName: store, ignoreVary: true })) ?? Response.error();
  }
}

worker.oninstall = (/** @type {any} */ event) => event.waitUntil(install());
worker.onactivate = (/** @type {any} */ event) => event.waitUntil(dropOlderReleases());
worker.onfetch = (/** @type {{request: Request, respondWith: (response: Promise<Response>) => void}} */ event) => {
  const { origin, pathname } = new URL(event.request.url);
  const url = origin + pathname.replace(/\/index\.html$/, "/");
  // The folder may hold other files too, which are none of ours to answer.
  if (event.request.method === "GET" && own.has(url)) event.respondWith(answer(event.request, url));
};

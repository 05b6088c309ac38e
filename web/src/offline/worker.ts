// The service worker. It takes over only once its whole edition is in the cache, and never reloads
// a page: one that is open keeps the scripts of its own edition, and the next one is new.
import { type Edition, EditionCache } from "./cache.ts";

/** The build writes it above this script, so that each edition is a new worker. */
declare const EDITION: Edition;

interface WorkerEvent extends Event {
  request: Request;
  waitUntil(work: Promise<unknown>): void;
  respondWith(response: Promise<Response>): void;
}

/** TypeScript's own types for a service worker cannot stand beside those for a page. */
const worker = self as unknown as {
  registration: ServiceWorkerRegistration;
  clients: { claim(): Promise<void> };
  skipWaiting(): Promise<void>;
  addEventListener(type: string, listener: (event: WorkerEvent) => void): void;
};

const ROOT = worker.registration.scope;
/** What `logitlab serve` adds to each response. */
const DEV_SERVER_HEADER = "Logitlab-Latest";
const IS_LOCALHOST = /^(127\.[\d.]+|\[::1\]|(.+\.)?localhost)$/.test(location.hostname);
const TIMEOUT_MS = 2000;
const cache = new EditionCache(ROOT);
let serverFirst: Promise<boolean> | undefined;

/** Whether an author is serving the book, or this port now belongs to something else. */
async function probeServer(): Promise<boolean> {
  const isFromDevServer = (await cache.file(EDITION, "index.html"))?.headers.has(DEV_SERVER_HEADER);
  if (!IS_LOCALHOST && !isFromDevServer) return false;
  const signal = AbortSignal.timeout(TIMEOUT_MS);
  const reply = await fetch(location.href, { method: "HEAD", cache: "no-store", signal });
  const isScript = reply.ok && reply.headers.get("content-type")?.includes("javascript");
  if (isScript || !IS_LOCALHOST || reply.status >= 500) return reply.headers.has(DEV_SERVER_HEADER);
  await Promise.all([worker.registration.unregister(), cache.clear()]);
  return true;
}

async function findCached(address: URL): Promise<Response | undefined> {
  const path = decodeURIComponent(address.pathname.slice(new URL(ROOT).pathname.length));
  const stamp = path.startsWith("_static/logitlab/") && address.searchParams.get("v");
  const file = [path, `${path}.html`, path || "index.html"].find((name) => name in EDITION.files);
  if (file && (!stamp || stamp === EDITION.stamp)) return cache.file(EDITION, file);
  // A page that is still open may ask for its own edition's scripts.
  if (!path.startsWith("_static/")) return undefined;
  const hasFile = (old: Edition) => path in old.files && (!stamp || old.stamp === stamp);
  const earlier = (await cache.editions()).find(hasFile);
  return earlier && cache.file(earlier, path);
}

async function respond(event: WorkerEvent): Promise<Response> {
  const { request } = event;
  if (request.mode === "navigate" || !serverFirst) serverFirst = probeServer().catch(() => false);
  const address = new URL(request.url);
  const fromCache = () => findCached(address).catch(() => undefined);
  if (await serverFirst) {
    return fetch(request).catch(async () => (await fromCache()) ?? Response.error());
  }
  const response = await fromCache();
  if (!response) {
    // The browser may have deleted some of the cache.
    if (request.mode === "navigate") event.waitUntil(cache.download(EDITION).catch(() => {}));
    return fetch(request);
  }
  // A worker takes its address from the response, and reads its edition there.
  return request.destination.endsWith("worker") ? new Response(response.body, response) : response;
}

worker.addEventListener("install", (event) => {
  event.waitUntil(cache.download(EDITION).then(() => worker.skipWaiting()));
});

worker.addEventListener("activate", (event) => {
  event.waitUntil(cache.activate(EDITION).then(() => worker.clients.claim()));
});

worker.addEventListener("fetch", (event) => {
  const { method, url } = event.request;
  if (method === "GET" && url.startsWith(ROOT)) event.respondWith(respond(event));
});

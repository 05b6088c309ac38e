// Answers calls one at a time: for the page that made it or, as a shared worker, for many pages.
import { type Obstacle, type Reply, type Request, STALL_SECONDS } from "./messages.ts";
import { start, TooOld } from "./start.ts";
import { Watchdog } from "./watchdog.ts";

type Port = Pick<MessagePort, "postMessage" | "onmessage">;

/** The pages that wait for the start, or for a download. */
const listening = new Set<Port>();
const watchdog = new Watchdog();
let news: Reply = { kind: "progress", fraction: 0 };

function announce(reply: Reply): void {
  if (news.kind === "progress") news = reply;
  for (const port of listening) port.postMessage(reply);
}

/** A worker that failed ends itself once a page knows, so that the next page starts afresh. */
function giveUp(obstacle: Obstacle, cause: unknown): void {
  announce({ kind: "unavailable", obstacle, cause: String(cause) });
  if (listening.size > 0) close();
}

watchdog.watch(STALL_SECONDS, () => giveUp("stalled", "Nothing arrived"));
const started = start((fraction) => {
  watchdog.heard();
  announce({ kind: "progress", fraction });
});
started.then(
  () => {
    watchdog.stop();
    announce({ kind: "ready" });
    listening.clear();
  },
  (error) => giveUp(error instanceof TooOld ? "old-browser" : "download", error),
);

async function answer(request: Request, port: Port): Promise<Reply> {
  const [python, { id }] = [await started, request];
  python.packs.failure = undefined;
  if ("install" in request) {
    listening.add(port);
    await python.install(request.install).catch((error) => {
      python.packs.failure = error;
    });
    listening.delete(port);
  }
  let reply: Reply;
  try {
    const json =
      "target" in request ? python.dispatch(request.target, request.json, request.bytes) : "null";
    reply = { kind: "result", id, json, heapBytes: python.heapBytes() };
  } catch (error) {
    const message = error instanceof Error ? error.message : String(error);
    reply = { kind: "error", id, message, heapBytes: python.heapBytes() };
  }
  // Whatever Python made of a pack that did not arrive, it was not the caller's fault.
  const { failure } = python.packs;
  return failure ? { kind: "unavailable", obstacle: "download", cause: String(failure) } : reply;
}

function connect(port: Port): void {
  port.onmessage = async ({ data }) => port.postMessage(await answer(data, port));
  port.postMessage(news);
  if (news.kind === "progress") listening.add(port);
  if (news.kind === "unavailable") close();
}

if ("onconnect" in self) self.onconnect = ({ ports }: MessageEvent) => ports.forEach(connect);
else connect(self as unknown as Port);

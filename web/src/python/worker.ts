// Answers calls one at a time: for the page that made it or, as a shared worker, for many pages.
import { type Obstacle, STALL_SECONDS, type WorkerReply, type WorkerRequest } from "./messages.ts";
import { BrowserTooOld, start } from "./start.ts";
import { Watchdog } from "./watchdog.ts";

type Port = Pick<MessagePort, "postMessage" | "onmessage">;

/** The pages that wait for the start, or for a download. */
const waitingPorts = new Set<Port>();
const watchdog = new Watchdog();
let status: WorkerReply = { kind: "progress", fraction: 0 };

function broadcast(reply: WorkerReply): void {
  if (status.kind === "progress") status = reply;
  for (const port of waitingPorts) port.postMessage(reply);
}

/** A worker that failed ends itself once a page knows, so that the next page starts afresh. */
function fail(obstacle: Obstacle, cause: unknown): void {
  broadcast({ kind: "unavailable", obstacle, cause: String(cause) });
  if (waitingPorts.size > 0) close();
}

watchdog.start(STALL_SECONDS, () => fail("stalled", "Nothing arrived"));
const started = start((fraction) => {
  watchdog.reset();
  broadcast({ kind: "progress", fraction });
});
started.then(
  () => {
    watchdog.stop();
    broadcast({ kind: "ready" });
    waitingPorts.clear();
  },
  (error) => fail(error instanceof BrowserTooOld ? "old-browser" : "download", error),
);

async function answer(request: WorkerRequest, port: Port): Promise<WorkerReply> {
  const python = await started;
  const { id } = request;
  python.packs.failure = undefined;
  if ("install" in request) {
    waitingPorts.add(port);
    await python.install(request.install).catch((error) => {
      python.packs.failure = error;
    });
    waitingPorts.delete(port);
  }
  let reply: WorkerReply;
  try {
    const json =
      "target" in request ? python.dispatch(request.target, request.json, request.bytes) : "null";
    reply = { kind: "result", id, json, heapBytes: python.heapBytes() };
  } catch (error) {
    const message = error instanceof Error ? error.message : String(error);
    reply = { kind: "error", id, message, heapBytes: python.heapBytes() };
  }
  // A pack that did not arrive is reported as a failed download, whatever Python raised.
  const { failure } = python.packs;
  return failure ? { kind: "unavailable", obstacle: "download", cause: String(failure) } : reply;
}

function connect(port: Port): void {
  port.onmessage = async ({ data }) => port.postMessage(await answer(data, port));
  port.postMessage(status);
  if (status.kind === "progress") waitingPorts.add(port);
  if (status.kind === "unavailable") close();
}

if ("onconnect" in self) self.onconnect = ({ ports }: MessageEvent) => ports.forEach(connect);
else connect(self as unknown as Port);

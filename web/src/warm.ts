// Inlined at the top of a page with explorers, so that Python starts, and works out the first
// explorer's first frame, while the page is being parsed.
import { type Call, FRAME } from "./python/messages.ts";
import { browserObstacle } from "./python/obstacles.ts";
import { WORKER_OPTIONS } from "./python/shared.ts";

// Whatever goes wrong here, `python/client.ts` meets again and deals with.
try {
  if (!browserObstacle()) {
    const { worker: address = "", explorer: name } = document.currentScript?.dataset ?? {};
    const worker = new SharedWorker(address, WORKER_OPTIONS);
    const request: Call = { id: -1, target: FRAME, json: JSON.stringify({ name, values: {} }) };
    worker.port.postMessage(request);
    self.earlyPython = { worker, request };
    worker.onerror = () => {
      self.earlyPython = undefined;
    };
  }
} catch {}

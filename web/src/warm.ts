// Inlined at the top of a page with explorers, so that Python starts, and works out the first
// explorer's first frame, while the page is being parsed.

import { type CallRequest, FRAME_FUNCTION, WORKER_OPTIONS } from "./python/messages.ts";
import { browserObstacle } from "./python/obstacles.ts";

// Errors are ignored: `python/client.ts` will hit the same ones, and reports them.
try {
  if (!browserObstacle()) {
    const { worker: address = "", explorer: name } = document.currentScript?.dataset ?? {};
    const worker = new SharedWorker(address, WORKER_OPTIONS);
    const json = JSON.stringify({ name, values: {} });
    const request: CallRequest = { id: -1, target: FRAME_FUNCTION, json };
    worker.port.postMessage(request);
    self.earlyPython = { worker, request };
    worker.onerror = () => {
      self.earlyPython = undefined;
    };
  }
} catch {}

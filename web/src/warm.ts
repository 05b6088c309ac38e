// Inlined at the top of a page with explorers, so that Python starts before the page is parsed.
import { browserObstacle } from "./python/obstacles.ts";
import { WORKER_OPTIONS } from "./python/shared.ts";

// Whatever goes wrong here, `python/client.ts` meets again and deals with.
try {
  if (!browserObstacle()) {
    self.earlyPython = new SharedWorker(
      document.currentScript?.dataset.worker ?? "",
      WORKER_OPTIONS,
    );
    self.earlyPython.onerror = () => {
      self.earlyPython = undefined;
    };
  }
} catch {}

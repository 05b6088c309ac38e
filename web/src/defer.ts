// Defers work, so that it does not compete with the explorers' first frames for network and CPU.

const WITHIN_A_SCREEN = { rootMargin: "100% 0px" };
let queue: Promise<void> | undefined;

function explorersSettled(): Promise<void> {
  return new Promise((resolve) => {
    const check = () => {
      const isLoading = document.querySelector("logit-explorer[data-state=still]");
      if (!isLoading) resolve(observer.disconnect());
    };
    const observer = new MutationObserver(check);
    observer.observe(document.body, { subtree: true, attributeFilter: ["data-state"] });
    check();
  });
}

const afterPaint = () => new Promise<void>((done) => requestAnimationFrame(() => setTimeout(done)));

/** Once each explorer is live or has failed, callers get a frame each, so the page never stalls. */
export function nextIdleFrame(): Promise<void> {
  queue = (queue ?? explorersSettled()).then(afterPaint);
  return queue;
}

/** Waits until `target` is within a screen of the viewport, or else for an idle frame. */
export function whenNearOrIdle(target: Element): Promise<void> {
  return new Promise((resolve) => {
    const finish = () => resolve(observer.disconnect());
    const observer = new IntersectionObserver((entries) => {
      if (entries.some((entry) => entry.isIntersecting)) finish();
    }, WITHIN_A_SCREEN);
    observer.observe(target);
    nextIdleFrame().then(finish);
  });
}

// What can wait does not compete with the first frames for the line and the processor.

const NEAR = { rootMargin: "100% 0px" };
let lastTurn: Promise<void> | undefined;

function explorersSettled(): Promise<void> {
  return new Promise((resolve) => {
    const look = () =>
      document.querySelector("logit-explorer[data-state=still]") || resolve(changes.disconnect());
    const changes = new MutationObserver(look);
    changes.observe(document.body, { subtree: true, attributeFilter: ["data-state"] });
    look();
  });
}

const painted = () => new Promise<void>((done) => requestAnimationFrame(() => setTimeout(done)));

/** Once each explorer is live or has failed, callers get a frame each, so the page never stalls. */
export function inTurn(): Promise<void> {
  lastTurn = (lastTurn ?? explorersSettled()).then(painted);
  return lastTurn;
}

/** Waits until the reader nears this part of the page, or else for its turn. */
export function whenWanted(part: Element): Promise<void> {
  return new Promise((resolve) => {
    const go = () => resolve(sight.disconnect());
    const sight = new IntersectionObserver(
      (seen) => seen.some((one) => one.isIntersecting) && go(),
      NEAR,
    );
    sight.observe(part);
    inTurn().then(go);
  });
}

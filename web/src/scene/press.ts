/** Tracks whether a control is held down, by pointer or by key, and reports its release. */
export class PressTracker {
  private pointer = false;
  private key?: string;
  private readonly listeners = new AbortController();

  constructor(isInside: (target: Element) => boolean, onRelease: () => void) {
    const on = <Type extends keyof WindowEventMap>(
      type: Type,
      handle: (event: WindowEventMap[Type], inside: boolean) => void,
    ) => {
      const listener = (event: WindowEventMap[Type]) => {
        const inside = event.target instanceof Element && isInside(event.target);
        const wasPressed = this.isPressed || (type === "change" && inside);
        handle(event, inside);
        if (wasPressed && !this.isPressed) onRelease();
      };
      addEventListener(type, listener, { capture: true, signal: this.listeners.signal });
    };
    on("pointerdown", ({ button }, inside) => {
      this.pointer = inside && button === 0;
    });
    on("keydown", ({ code }, inside) => {
      if (inside) this.key = code;
    });
    // A drop-down list keeps the pointer's release to itself, and reports only the change.
    for (const type of ["pointerup", "pointercancel", "change"] as const) {
      on(type, () => {
        this.pointer = false;
      });
    }
    on("keyup", ({ code, key }) => {
      if (code === this.key || key === "Meta") this.key = undefined;
    });
    on("blur", ({ target }) => {
      if (target !== window) return;
      this.pointer = false;
      this.key = undefined;
    });
  }

  get isPressed(): boolean {
    return this.pointer || this.key !== undefined;
  }

  dispose(): void {
    this.listeners.abort();
  }
}

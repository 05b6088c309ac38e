/** Knows whether the reader is holding a control, by pointer or by key, and says when they let go. */
export class Hand {
  private pointer = false;
  private key?: string;
  private readonly life = new AbortController();

  constructor(owns: (target: Element) => boolean, onLetGo: () => void) {
    const on = <Type extends keyof WindowEventMap>(
      type: Type,
      act: (event: WindowEventMap[Type], inside: boolean) => void,
    ) => {
      const listener = (event: WindowEventMap[Type]) => {
        const inside = event.target instanceof Element && owns(event.target);
        const held = this.holding || (type === "change" && inside);
        act(event, inside);
        if (held && !this.holding) onLetGo();
      };
      addEventListener(type, listener, { capture: true, signal: this.life.signal });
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
      if (target === window) [this.pointer, this.key] = [false, undefined];
    });
  }

  get holding(): boolean {
    return this.pointer || this.key !== undefined;
  }

  dispose(): void {
    this.life.abort();
  }
}

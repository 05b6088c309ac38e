// Reads and sets the native inputs that the site's build writes.
import { part, setText } from "../dom.ts";
import type { SliderRange, Sliders } from "../scene/handles.ts";

type Value = number | string | boolean;
export type Values = Record<string, Value>;

interface Control {
  get(): Value;
  set(value: Value): void;
  /** The value that a link's text stands for, if this control can take it. */
  parse(text: string): Value | undefined;
}

const asNumber = (text: string): number => (text.trim() ? Number(text) : Number.NaN);

function slider(root: HTMLElement): Control {
  const input = part<HTMLInputElement>(root, "input");
  const rungs: number[] | null = JSON.parse(root.dataset.rungs || "null");
  const digits = rungs ? undefined : Number(root.dataset.digits);
  const format = new Intl.NumberFormat("en", {
    minimumFractionDigits: digits,
    maximumFractionDigits: digits ?? 12,
  });
  const get = () => rungs?.[input.valueAsNumber] ?? input.valueAsNumber;
  const show = () => {
    input.ariaValueText = format.format(get()).replace("-", "−");
    setText(part(root, ".ll-value"), input.ariaValueText);
  };
  input.addEventListener("input", show);
  show();
  return {
    get,
    set(value) {
      input.valueAsNumber = rungs ? rungs.indexOf(Number(value)) : Number(value);
      show();
    },
    parse(text) {
      const value = asNumber(text);
      const inRange = value >= Number(input.min) && value <= Number(input.max);
      return (rungs ? rungs.includes(value) : inRange) ? value : undefined;
    },
  };
}

function choice(root: HTMLElement): Control {
  const options = [...root.querySelectorAll("input")];
  return {
    get: () => options.find((option) => option.checked)?.value ?? "",
    set(value) {
      for (const option of options) option.checked = option.value === value;
    },
    parse: (text) => options.find((option) => option.value === text)?.value,
  };
}

function toggle(root: HTMLElement): Control {
  const input = part<HTMLInputElement>(root, "input");
  return {
    get: () => input.checked,
    set(value) {
      input.checked = Boolean(value);
    },
    parse: (text) => (text === "true" || text === "false" ? text === "true" : undefined),
  };
}

function button(root: HTMLElement): Control {
  let presses = 0;
  return {
    get: () => presses,
    set(value) {
      presses = Number(value);
    },
    parse: (text) =>
      /^\d+$/.test(text) && Number(text) <= Number(root.dataset.most) ? Number(text) : undefined,
  };
}

const KINDS: Record<string, (root: HTMLElement) => Control> = { slider, choice, toggle, button };

export class Controls implements Sliders {
  readonly defaults: Values;
  private readonly byName = new Map<string, Control>();

  constructor(
    private readonly root: HTMLElement,
    private readonly onChange: () => void,
  ) {
    for (const box of root.querySelectorAll<HTMLElement>("[data-control]")) {
      const { control: name = "", kind = "", resets = "" } = box.dataset;
      const control = KINDS[kind]?.(box);
      if (!control) continue;
      this.byName.set(name, control);
      if (kind !== "button") continue;
      box.addEventListener("click", () => {
        const names = resets.split(" ");
        const reset = Object.entries(this.defaults).filter(([key]) => names.includes(key));
        this.set({ ...Object.fromEntries(reset), [name]: this.value(name) + 1 });
      });
    }
    this.defaults = this.values();
    root.addEventListener("input", onChange);
  }

  values(): Values {
    return Object.fromEntries([...this.byName].map(([name, control]) => [name, control.get()]));
  }

  set(values: Values): void {
    this.show(values);
    this.onChange();
  }

  /** Moves the controls without drawing a frame. */
  show(values: Values): void {
    for (const [name, value] of Object.entries(values)) this.byName.get(name)?.set(value);
  }

  /** Every control's value if these were set, as a slider would round them. Nothing moves. */
  valuesWith(changes: Values): Values {
    const current = this.values();
    this.show(changes);
    const changed = this.values();
    this.show(current);
    return changed;
  }

  parse(name: string, text: string): Value | undefined {
    return this.byName.get(name)?.parse(text);
  }

  value(name: string): number {
    return Number(this.byName.get(name)?.get());
  }

  range(name: string): SliderRange {
    const input = part<HTMLInputElement>(this.root, `[data-control="${name}"] input`);
    const label = input.labels?.[0]?.textContent ?? name;
    return { label, low: Number(input.min), high: Number(input.max), step: Number(input.step) };
  }
}

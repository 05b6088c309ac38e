// The figure of an explorer in Jupyter, as an anywidget.
import "./styles/tokens.css";
import "./styles/card.css";
import "./scene/scene.css";
import { Goals } from "./scene/goals.ts";
import { Hand } from "./scene/hand.ts";
import type { SliderRange } from "./scene/handles.ts";
import type { Frame } from "./scene/types.ts";
import { SceneView } from "./scene/view.ts";

interface State {
  frame: Partial<Frame> & { playing?: boolean };
  goals: string;
  done: string[];
  sliders: Record<string, SliderRange>;
  dragged: Record<string, number>;
}

interface Model {
  get<Key extends keyof State>(key: Key): State[Key];
  set<Key extends keyof State>(key: Key, value: State[Key]): void;
  on(event: string, listener: (message: { echo?: number }) => void): void;
  send(message: { echo: number } | { earned: object } | { rested: true }): void;
  save_changes(): void;
}

/** Calls `onRest` once Python has answered every move that the reader made before letting go. */
function catchingUp(model: Model, onRest: () => void) {
  let awaited: number | undefined;
  let rounds = 0;
  const ask = () => {
    awaited = Math.random();
    model.send({ echo: awaited });
  };
  model.on("msg:custom", ({ echo }) => {
    if (echo !== awaited) return;
    // ipywidgets holds a slider's last value back until the kernel is idle, so one round trip
    // could overtake it. The second cannot.
    if (--rounds > 0) return ask();
    awaited = undefined;
    onRest();
  });
  return {
    busy: () => awaited !== undefined,
    begin() {
      rounds = 2;
      ask();
    },
  };
}

function render({ model, el }: { model: Model; el: HTMLElement }): () => void {
  el.classList.add("ll-widget");
  const view = new SceneView(el, {
    range: (name) => model.get("sliders")[name] as SliderRange,
    value: (name) => Number(model.get("frame").values?.[name] ?? 0),
    set(values) {
      model.set("dragged", values);
      model.save_changes();
    },
  });
  el.insertAdjacentHTML("beforeend", model.get("goals"));
  for (const name of model.get("done")) {
    el.querySelector(`[data-goal="${name}"]`)?.toggleAttribute("data-done", true);
  }
  el.addEventListener("logit-goal", (event) =>
    model.send({ earned: (event as CustomEvent<object>).detail }),
  );

  let [frames, playing] = [0, false];
  const goals = new Goals(el);
  const kernel = catchingUp(model, () => {
    if (hand.holding || playing) return;
    goals.letGo();
    model.send({ rested: true });
  });
  const hand = new Hand(
    (target) => Boolean(target.closest(".ll-explorer")?.contains(el)),
    kernel.begin,
  );
  const draw = () => {
    const frame = model.get("frame");
    if (!frame.panels) return;
    if (playing && !frame.playing) kernel.begin();
    playing = Boolean(frame.playing);
    view.draw(frame as Frame);
    goals.show(frame as Frame, hand.holding || playing || kernel.busy());
    el.dataset.frame = String(++frames);
  };
  model.on("change:frame", draw);
  draw();
  return () => {
    view.dispose();
    hand.dispose();
  };
}

export default { render };

/** The learner's list of what is set, and Hand in. Its markup is `guide/checklist.html`. */

import { element, part } from "../dom.ts";
import { assetUrl } from "../paths.ts";
import { action } from "../practice/parts.ts";
import { read, watch } from "../practice/store.ts";
import { saveFile } from "../practice/transfer.ts";
import { allHomework, type Homework, keep, nameOf, ownSeed, taskOf } from "./assignment.ts";
import { say } from "./slots.ts";

/** `stale` work was done once, but not in a form that would be marked right now. */
function stateOf(item: string, homework: Homework): "done" | "stale" | "open" {
  const [kind, name] = taskOf(item);
  const { done, status, answer, seed, attempts = [] } = read(kind, name);
  const own = ownSeed(homework);
  const counts: Record<string, boolean> = {
    exercise: status === "passed",
    goal: Boolean(answer ?? attempts.some((one) => one.answer)),
    problem: attempts.some(
      (one) =>
        one.verdict === "passed" && one.seed === own && (seed !== own || one.answer === answer),
    ),
  };
  return !done ? "open" : (counts[kind] ?? true) ? "done" : "stale";
}

class Checklist {
  private readonly form: HTMLFormElement;
  private readonly holds: HTMLElement;
  private readonly choice: HTMLSelectElement;
  private readonly boxes: Record<"name" | "id", HTMLInputElement>;
  private readonly rows = new Map<string, HTMLElement>();
  private homework!: Homework;
  private listed = "";

  constructor(private readonly panel: HTMLElement) {
    this.form = part(panel, "form");
    this.holds = part(panel, ".ll-holds");
    this.choice = part(panel, "select");
    this.boxes = { name: part(panel, "[name=learner]"), id: part(panel, "[name=identity]") };
    for (const row of panel.querySelectorAll("li")) {
      const link = part<HTMLAnchorElement>(row, "a");
      link.href = assetUrl(`../../${link.dataset.address}`).href;
      link.onclick = () => this.fold();
      this.rows.set(row.dataset.item ?? "", row);
    }
    for (const [field, box] of Object.entries(this.boxes)) {
      box.onchange = () => keep(this.homework, { [field]: box.value.trim() });
    }
    this.choice.onchange = () => {
      const chosen = allHomework().find((one) => nameOf(one) === this.choice.value);
      if (chosen) keep(chosen, {});
    };
    this.form.onsubmit = (event) => {
      event.preventDefault();
      keep(this.homework, { name: this.boxes.name.value.trim(), id: this.boxes.id.value.trim() });
      this.confirm(true);
    };
    action(panel, "back", () => this.confirm(false));
    action(panel, "save", () => this.save());
    action(panel, "close", () => keep(this.homework, { closed: true }));
    panel.addEventListener("keydown", ({ key }) => key === "Escape" && this.fold());
    watch(() => this.draw());
  }

  private draw(): void {
    const open = allHomework().filter(({ closed }) => !closed);
    this.panel.hidden = !open[0];
    if (!open[0]) return;
    this.homework = open[0];
    const { title, items, name = "", id = "" } = this.homework;
    const listed = open.map(nameOf).join();
    if (listed !== this.listed) this.list(open);
    this.listed = listed;
    for (const [box, text] of [
      [this.boxes.name, name],
      [this.boxes.id, id],
    ] as const) {
      if (box !== document.activeElement) box.value = text;
    }
    const states = items.map((item) => stateOf(item, this.homework));
    for (const [place, item] of items.entries()) {
      this.rows.get(item)?.setAttribute("data-progress", states[place] ?? "");
    }
    const slots = { done: states.filter((state) => state === "done").length, all: items.length };
    part(this.panel, "[data-title]").textContent = title;
    say(this.panel, "count", slots);
    say(this.panel, "holds", { ...slots, name, id });
    const problems = items.map(taskOf).flatMap(([kind, own]) => (kind === "problem" ? [own] : []));
    part(this.panel, "[data-numbers]").hidden = Boolean(id) || !problems.length;
    const quote = JSON.stringify;
    part(this.panel, "pre").textContent = [
      "from logitlab.notebook import homework\n",
      `homework(${quote(nameOf(this.homework))}, name=${quote(name)}, id=${quote(id)},`,
      `         problems=${quote(problems)})`,
    ].join("\n");
  }

  private list(open: Homework[]): void {
    const { items } = this.homework;
    this.choice.replaceChildren(
      ...open.map((one) => element("option", { value: nameOf(one) }, one.title)),
    );
    part(this.panel, "[data-others]").hidden = open.length < 2;
    const rows = items.flatMap((item) => this.rows.get(item) ?? []);
    for (const [place, row] of rows.entries()) {
      row.toggleAttribute("data-opens", row.dataset.page !== rows[place - 1]?.dataset.page);
    }
    part(this.panel, "ol").replaceChildren(...rows);
    const unknown = items.filter((item) => !this.rows.has(item));
    say(this.panel, "unknown", { names: unknown.join(", ") });
    part(this.panel, "[data-unknown]").hidden = !unknown.length;
    [this.form.hidden, this.holds.hidden] = [false, true];
  }

  private confirm(asking: boolean): void {
    [this.form.hidden, this.holds.hidden] = [asking, !asking];
    part(this.holds, "[data-saved]").textContent = "";
    (asking ? this.holds : part(this.form, "button")).focus();
  }

  private save(): void {
    const { items, name = "", id = "" } = this.homework;
    const assignment = nameOf(this.homework);
    const work = items.map(taskOf).map(([kind, own]) => {
      return { ...read(kind, own), kind, name: own, earlier: undefined };
    });
    const file = `${assignment}-${id.replace(/[^\p{L}\p{N}]+/gu, "-")}.json`;
    saveFile(file, work, { learner: { name, id }, assignment });
    say(this.holds, "saved", { file });
  }

  private fold(): void {
    part<HTMLDetailsElement>(this.panel, "details").open = false;
    part(this.panel, "summary").focus({ preventScroll: true });
  }
}

export async function show(unfolded: boolean): Promise<void> {
  const edition = document.querySelector<HTMLMetaElement>("meta[name=logitlab-edition]")?.content;
  const response = await fetch(assetUrl(`checklist.html?v=${edition}`));
  const panel = part(element("template", { innerHTML: await response.text() }).content, "aside");
  part<HTMLDetailsElement>(panel, "details").open = unfolded;
  new Checklist(panel);
  document.body.append(panel);
}

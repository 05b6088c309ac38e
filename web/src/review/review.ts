/** <logit-review>, which asks what is due, and <logit-due>, which says that something is. */

import { element, part } from "../dom.ts";
import { cureLink } from "../practice/cure.ts";
import type { Attempt } from "../practice/history.ts";
import { recordAttempt } from "../practice/record.ts";
import { read, watch } from "../practice/store.ts";
import { fetchCard, type Index, linksTo, ownKey, type Prompt, readIndex } from "./prompts.ts";
import { type Round, Rounds, seedOf } from "./round.ts";
import { DAY, dayOf, outcomeOf, type Scheduled, schedule, sitting } from "./schedule.ts";
import { connect, control, copyOf, focusView, loading, say, showView } from "./views.ts";

const today = () => dayOf(Date.now());
const sittings = (index: Index) => new Rounds(["review", "sitting"], index);

/** A sitting that was left on an earlier day is drawn afresh. */
function todays(rounds: Rounds): Round | undefined {
  const round = rounds.latest;
  return round && dayOf(round.ended ?? round.started) >= today() ? round : undefined;
}

/** Whatever changes what is due: saved work, or coming back to a tab on another day. */
function follow(listener: () => void): void {
  document.addEventListener("visibilitychange", () => document.hidden || listener());
  watch(listener);
}

const verdictIn = ({ started }: Round, item: string): Attempt | undefined =>
  read("review", item).attempts?.find(({ seed }) => seed === started);

export class Review extends HTMLElement {
  private index!: Index;
  private rounds!: Rounds;
  /** What the view was last drawn from. */
  private shown = "";

  connectedCallback(): void {
    loading(this, async () => {
      this.index = await readIndex();
      this.rounds = sittings(this.index);
      const move = (step: () => void) => () => {
        step();
        focusView(this);
      };
      connect(this, {
        next: move(() => this.advance()),
        skip: move(() => this.advance()),
        more: move(() => this.start(this.due())),
        forgotten: () => this.giveUp(),
      });
      follow(() => this.draw());
    });
  }

  /** What was put off today stays off. */
  private due(met = schedule(this.index, today())): Prompt[] {
    const asked = todays(this.rounds)?.items ?? [];
    const others = met.filter(({ prompt }) => !asked.includes(prompt.key));
    return sitting(others, today());
  }

  private start(prompts: Prompt[]): void {
    if (prompts.length) this.rounds.start(prompts.map(({ key }) => key));
    else this.draw();
  }

  /** The sitting on show goes on even if the day ends in the middle of an answer. */
  private get round(): Round | undefined {
    const round = this.rounds.latest;
    const isOnShow = round?.current && this.shown.startsWith(`${round.started} `);
    return isOnShow ? round : todays(this.rounds);
  }

  private draw(): void {
    const { round } = this;
    if (round?.current) return void this.ask(round, round.current);
    const met = schedule(this.index, today());
    const due = this.due(met);
    if (due.length && !round) this.start(due);
    else if (met.length) this.rest(round, met, due.length > 0);
    else showView(this, "nothing");
  }

  private ask(round: Round, item: string): void {
    const view = showView(this, "asking");
    const prompt = this.index.prompts.get(item) as Prompt;
    const key = this.rounds.workKey(round, item);
    const showing = `${round.started} ${item}`;
    if (showing !== this.shown) {
      this.shown = showing;
      this.introduce(view, round, prompt);
      const slot = part(view, ".ll-slot");
      slot.replaceChildren();
      loading(this, async () => {
        const card = await fetchCard(item, key, seedOf(round, item));
        if (showing !== this.shown) return;
        slot.replaceChildren(card);
        this.draw();
      });
    }
    // The verdict is recorded once nothing more can change it, so leaving the page loses nothing.
    const work = read(...key);
    const { verdict, misconception } = outcomeOf(item, work);
    const isSettled = work.done || work.help?.solution || work.choice || misconception;
    if (isSettled && !verdictIn(round, item)) {
      recordAttempt("review", item, { verdict, misconception, seed: round.started });
      return;
    }
    const given = verdictIn(round, item);
    if (given) view.querySelector("[data-unaided]")?.removeAttribute("data-unaided");
    control(this, "next").hidden = !given;
    control(this, "skip").hidden = Boolean(given);
    control(this, "forgotten").hidden = Boolean(given);
    const from = part(view, ".ll-from");
    if (given && !from.hasChildNodes()) from.append(...linksTo(this, prompt));
  }

  private introduce(view: HTMLElement, { items }: Round, prompt: Prompt): void {
    const place = items.indexOf(prompt.key);
    say(part(view, "[data-count]"), "count", { place: place + 1, total: items.length });
    const steps = items.map((_, i) => element("i", { className: i <= place ? "ll-reached" : "" }));
    part(view, ".ll-steps-done").replaceChildren(...steps);
    part(view, ".ll-from").replaceChildren();
    const { mistake } = schedule(this.index, today()).find((one) => one.prompt === prompt) ?? {};
    const isFresh = !verdictIn(this.round as Round, prompt.key);
    part(view, ".ll-again").hidden = !(mistake && isFresh);
    const cure = cureLink(this.index.cures.get(mistake?.misconception ?? ""));
    part(view, ".ll-remedy").replaceChildren(...(cure.length ? cure : cureLink(prompt.place)));
  }

  private giveUp(): void {
    const { round } = this;
    if (!round?.current) return;
    const outcome = outcomeOf(round.current, read(...this.rounds.workKey(round, round.current)));
    recordAttempt("review", round.current, { ...outcome, seed: round.started });
    const answers = ownKey(round.current)[0] === "quiz" ? "[data-right]" : ".ll-solution";
    const folds = [...this.querySelectorAll<HTMLDetailsElement>(`.ll-slot details${answers}`)];
    for (const fold of folds) fold.open = true;
    const shown = folds.find((fold) => fold.offsetParent)?.querySelector("summary");
    (shown ?? control(this, "next")).focus();
  }

  private advance(): void {
    const { round } = this;
    if (!round?.current) return;
    const current = round.items[round.items.indexOf(round.current) + 1];
    this.rounds.save({ ...round, current, ended: current ? undefined : Date.now() });
  }

  private rest(round: Round | undefined, met: Scheduled[], hasMore: boolean): void {
    const view = showView(this, "resting");
    const next = Math.min(...met.map(({ due }) => due));
    const showing = JSON.stringify([round, next, today(), hasMore]);
    if (showing === this.shown) return;
    this.shown = showing;
    part(this, ".ll-slot").replaceChildren();
    say(part(view, ".ll-lead"), round ? "finished" : "clear");
    const rows = round?.items.flatMap((item) => this.row(item, verdictIn(round, item)));
    part(view, ".ll-outcomes").replaceChildren(...(rows ?? []));
    const form = { weekday: "long", day: "numeric", month: "long", timeZone: "UTC" } as const;
    const date = new Date(next).toLocaleDateString("en-GB", form);
    say(part(view, ".ll-upcoming"), next <= today() + DAY ? "tomorrow" : "later", { date });
    control(this, "more").hidden = !hasMore;
  }

  private row(item: string, given: Attempt | undefined): Node[] {
    if (!given) return [];
    const row = copyOf(this, ".ll-outcome");
    const cure = this.index.cures.get(given.misconception ?? "");
    say(part(row, ".ll-how-it-went"), given.verdict);
    part(row, ".ll-links").append(...linksTo(this, this.index.prompts.get(item) as Prompt, cure));
    return [row];
  }
}

export class Due extends HTMLElement {
  async connectedCallback(): Promise<void> {
    // With no network there would be nothing to review with, so there is nothing to say.
    const index = await readIndex().catch(() => undefined);
    if (!index) return;
    follow(() => {
      const round = todays(sittings(index));
      const left = round?.current ? round.items.slice(round.items.indexOf(round.current)) : [];
      const prompts = round
        ? left.flatMap((item) => index.prompts.get(item) ?? [])
        : sitting(schedule(index, today()), today());
      const minutes = Math.ceil(prompts.reduce((sum, prompt) => sum + prompt.minutes, 0));
      say(part(this, "[data-length]"), "length", { minutes });
      this.hidden = minutes === 0;
      this.dataset.state = minutes ? "due" : "clear";
    });
  }
}

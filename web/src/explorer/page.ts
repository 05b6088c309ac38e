// The explorers of a book's page. This runs as soon as it arrives, while the page is being parsed.
import "../touch.ts";
import "./element.ts";
import { recordAttempt, saveLatest } from "../practice/record.ts";
import { read } from "../practice/store.ts";

document.addEventListener("logit-goal", (event) => {
  const { name, values } = (event as CustomEvent<{ name: string; values: object }>).detail;
  if (!read("goal", name).done) recordAttempt("goal", name, { verdict: "passed" });
  // With the settings, a marker can judge the goal again.
  saveLatest("goal", name, { answer: JSON.stringify(values) });
});

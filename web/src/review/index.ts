/** Review and self-tests, whose code only their own pages fetch. See docs/review.md. */

import "./review.css";
import "./sheet.css";
import { action } from "../practice/parts.ts";

if (document.querySelector("logit-review, logit-due")) {
  import("./review.ts").then(({ Due, Review }) => {
    customElements.define("logit-review", Review);
    customElements.define("logit-due", Due);
  });
}
if (document.querySelector("logit-test")) {
  import("./test.ts").then(({ SelfTest }) => customElements.define("logit-test", SelfTest));
}
for (const holder of document.querySelectorAll(".ll-one-page")) {
  action(holder, "print", () => print());
}

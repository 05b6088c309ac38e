import "./styles/fonts.css";
import "./styles/tokens.css";
import "./styles/book.css";
import "./styles/maths.css";
import "./styles/card.css";
import "./styles/wide.css";
import "./search/search.css";
import "./explorer/element.ts";
import "./practice/index.ts";
import "./problem/element.ts";
import "./derivation/element.ts";
import "./study/index.ts";
import "./review/index.ts";
import "./scrollers.ts";
import "./drawers.ts";
import "./touch.ts";
import "./offline/register.ts";

if (document.querySelector("logit-workbench")) import("./workbench/index.ts");

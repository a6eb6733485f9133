// Shows the view that the address names.

import { fill, h } from "./dom.js";
import { arrive, linkTo } from "./link.js";
import { loopsView } from "./views/loops.js";
import { pastView } from "./views/past.js";
import { recordView } from "./views/record.js";
import { swapView } from "./views/swap.js";
import { tableView } from "./views/table.js";
import { verifyView } from "./views/verify.js";

const VIEWS = Object.entries({
  Table: tableView,
  Swap: swapView,
  Past: pastView,
  Record: recordView,
  Loops: loopsView,
  Verify: verifyView,
}).map(([title, build]) => {
  const name = title.toLowerCase();
  // A tab leads back to the view as the reader left it.
  /** @type {HTMLElement} */
  const tab = h(
    "a",
    { href: `#${name}`, id: `tab-${name}`, onclick: () => tab.setAttribute("href", linkTo(name)) },
    title,
  );
  return { name, title, build, tab };
});

const main = /** @type {HTMLElement} */ (document.querySelector("main"));
let life = new AbortController();
/** @type {string | undefined} */
let shown;

function open() {
  const { view, link } = arrive();
  const { name, title, build } = VIEWS.find(({ name }) => name === view) ?? VIEWS[0];
  const focused = document.activeElement?.id ?? "";
  life.abort();
  life = new AbortController();
  for (const each of VIEWS) each.tab.ariaCurrent = each.name === name ? "page" : null;
  document.title = `${title} · Sedaps`;
  fill(main, ...build(link, life.signal));
  if (shown) (document.getElementById(focused) ?? main).focus({ preventScroll: true });
  if (shown && shown !== name) scrollTo(0, 0);
  shown = name;
}

document.querySelector("nav")?.append(...VIEWS.map(({ tab }) => tab));
addEventListener("popstate", open);
open();

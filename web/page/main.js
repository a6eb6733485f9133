// Shows the view that the address names. A view is built once, so it is as the reader left it when they return.

import { loadArt } from "./cards.js";
import { fill, h } from "./dom.js";
import { enter, read, same, write } from "./link.js";
import { loopsView } from "./views/loops.js";
import { pastView } from "./views/past.js";
import { recordView } from "./views/record.js";
import { surveyView } from "./views/survey.js";
import { swapView } from "./views/swap.js";
import { tableView } from "./views/table.js";
import { verifyView } from "./views/verify.js";

const VIEWS = Object.entries({
  Table: tableView,
  Survey: surveyView,
  Swap: swapView,
  Past: pastView,
  Record: recordView,
  Loops: loopsView,
  Verify: verifyView,
}).map(([title, build]) => {
  const name = title.toLowerCase();
  return { name, title, view: build(), tab: h("a", { href: `#${name}`, onclick: write }, title) };
});

const main = /** @type {HTMLElement} */ (document.querySelector("main"));

function arrive() {
  const { view: named, settings } = read(location.hash);
  const { name, title, view, tab } = VIEWS.find(({ name }) => name === named) ?? VIEWS[0];
  for (const each of VIEWS) each.tab.ariaCurrent = each.tab === tab ? "page" : null;
  document.title = `${title} · Sedaps`;
  if (!view.element.isConnected) {
    const hadFocus = main.contains(document.activeElement);
    fill(main, view.element);
    if (hadFocus) main.focus({ preventScroll: true });
    scrollTo(0, 0);
  }
  const left = enter(name);
  // A tab's link has no settings, and leads back to the view as it was.
  if (left && same(settings, {})) view.resume?.();
  else if (!left || !same(settings, left)) view.open(settings);
}

document.querySelector("nav")?.append(...VIEWS.map(({ tab }) => tab));
addEventListener("popstate", arrive);
arrive();
loadArt();

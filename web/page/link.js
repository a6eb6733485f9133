// A view's question is its link: `#table?example=loop-520&turn=12`.

/** Browsers refuse an address that changes on every frame. */
const SETTLE_MS = 150;
/** @type {Map<string, string>} each view's link as the reader left it */
const latest = new Map();
let openView = "";
let settling = 0;

/** A setting that is false, blank or undefined is left out, and one that is true is written as 1. */
export function linkTo(/** @type {string} */ view, /** @type {Settings} */ settings = {}) {
  const given = Object.entries(settings).filter(([, value]) => value !== false && (value ?? "") !== "");
  const query = new URLSearchParams(given.map(([key, value]) => [key, value === true ? "1" : String(value)]));
  return `#${view}?${query}`.replace(/\?$/, "");
}

/** Whether two sets of settings make the same link, in whatever order. */
export function same(/** @type {Settings} */ one, /** @type {Settings} */ other) {
  const sorted = (/** @type {Settings} */ settings) => linkTo("", Object.fromEntries(Object.entries(settings).sort()));
  return sorted(one) === sorted(other);
}

/** @type {(settings: Settings, keys: string[]) => Settings} */
export const only = (settings, keys) =>
  Object.fromEntries(
    keys.filter((key) => (settings[key] ?? false) !== false && settings[key] !== "").map((key) => [key, settings[key]]),
  );

/** Splits a link into its view and its settings. */
export function read(/** @type {string} */ link) {
  const [, view, query] = /^#?([^?]*)\??(.*)$/s.exec(link) ?? [];
  return { view, settings: /** @type {Settings} */ (Object.fromEntries(new URLSearchParams(query))) };
}

/** Makes `view` the one whose link is in the address bar. Gives its settings as the reader left them, if any. */
export function enter(/** @type {string} */ view) {
  openView = view;
  writeSoon();
  const link = latest.get(view);
  return link === undefined ? undefined : read(link).settings;
}

/** Notes what a view now stands for. */
export function remember(/** @type {string} */ view, /** @type {Settings} */ settings) {
  latest.set(view, linkTo(view, settings));
  if (view === openView) writeSoon();
}

/** Keeps the present link in the history, so that Back undoes the change that is about to be made. */
export function bookmark() {
  write();
  history.pushState(null, "", location.href);
}

/** Brings the address up to date. */
export function write() {
  clearTimeout(settling);
  history.replaceState(null, "", latest.get(openView) ?? location.href);
}

function writeSoon() {
  clearTimeout(settling);
  settling = window.setTimeout(write, SETTLE_MS);
}

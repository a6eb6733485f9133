// Each view's whole state is its link: `#table?example=loop-520&turn=12`.

/** @typedef {Record<string, Whole | string | boolean | null | undefined>} Settings */

/** Browsers refuse an address that changes on every frame. */
const SETTLE_MS = 150;
/** @type {Map<string, URLSearchParams>} */
const latest = new Map();
let settling = 0;

/** @param {URLSearchParams | Settings} base */
function merged(base, /** @type {Settings} */ changes = {}) {
  const all = { ...(base instanceof URLSearchParams ? Object.fromEntries(base) : base), ...changes };
  const given = Object.entries(all).filter(([, value]) => value !== false && (value ?? "") !== "");
  return new URLSearchParams(given.map(([key, value]) => [key, value === true ? "1" : String(value)]));
}

/** @type {(view: string, base?: URLSearchParams | Settings, changes?: Settings) => string} */
export const linkTo = (view, base = lastLink(view), changes) => `#${view}?${merged(base, changes)}`.replace(/\?$/, "");

/** The view's link as the reader left it. */
const lastLink = (/** @type {string} */ view) => latest.get(view) ?? new URLSearchParams();

/** Opens a view afresh, as a new entry in the history. */
export function go(/** @type {string} */ link) {
  clearTimeout(settling);
  history.pushState(null, "", link);
  dispatchEvent(new PopStateEvent("popstate"));
}

/** Reads the address. */
export function arrive() {
  clearTimeout(settling);
  const [, view, query] = /^#?([^?]*)\??(.*)$/s.exec(location.hash) ?? [];
  latest.set(view, new URLSearchParams(query));
  return { view, link: lastLink(view) };
}

/** Notes a change within the open view. `link` is updated in place. */
export function remember(
  /** @type {string} */ view,
  /** @type {URLSearchParams} */ link,
  /** @type {Settings} */ changes,
) {
  const next = merged(link, changes);
  for (const key of Object.keys(changes)) link.delete(key);
  for (const [key, value] of next) link.set(key, value);
  latest.set(view, link);
  clearTimeout(settling);
  settling = window.setTimeout(() => history.replaceState(null, "", linkTo(view)), SETTLE_MS);
}

// Elements from plain values. Text only ever becomes a text node, so whatever a reader pastes stays text.

/** @typedef {Record<string, string | number | boolean | undefined | ((event: never) => unknown)>} Attributes */

/**
 * `on…` is a listener, `--…` a style variable, and `false` or `undefined` no attribute.
 * @template {HTMLElement | SVGElement} E
 * @param {E} element
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
function build(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.slice(2), /** @type {EventListener} */ (value));
    else if (name.startsWith("--")) element.style.setProperty(name, String(value));
    else if (value !== false && value !== undefined) element.setAttribute(name, value === true ? "" : String(value));
  }
  return fill(element, ...children);
}

/** @type {<T extends keyof HTMLElementTagNameMap>(tag: T, attributes?: Attributes, ...children: Child[]) => HTMLElementTagNameMap[T]} */
export const h = (tag, attributes = {}, ...children) => build(document.createElement(tag), attributes, children);

/** @type {(tag: keyof SVGElementTagNameMap, attributes: Attributes, ...children: Child[]) => SVGElement} */
export const svg = (tag, attributes, ...children) =>
  build(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/** @type {<E extends Element>(element: E, ...children: Child[]) => E} */
export const fill = (element, ...children) => {
  element.replaceChildren(.../** @type {(Node | string)[]} */ (children.filter(Boolean)));
  return element;
};

/** @type {(label: string, onclick: () => unknown, attributes?: Attributes) => HTMLButtonElement} */
export const button = (label, onclick, attributes) => h("button", { type: "button", onclick, ...attributes }, label);

/** Turns a button off without taking the keyboard's focus from it. */
export const enable = (/** @type {HTMLElement} */ control, /** @type {boolean} */ on) =>
  control.setAttribute("aria-disabled", String(!on));

/** @type {(options: string[][], chosen?: string | null, attributes?: Attributes) => HTMLSelectElement} */
export const select = (options, chosen, attributes) =>
  h(
    "select",
    attributes,
    ...options.map(([value, text]) => h("option", { value, selected: value === chosen }, text ?? value)),
  );

/** @type {(value: string | null, attributes?: Attributes) => HTMLInputElement} */
export const input = (value, attributes) =>
  h("input", { value: value ?? "", autocomplete: "off", spellcheck: "false", ...attributes });

/** @type {(label: string, control: HTMLElement) => HTMLLabelElement} */
export const field = (label, control) => h("label", { class: "field" }, h("span", {}, label), control);

/** @type {(checked: boolean, attributes?: Attributes) => HTMLInputElement} */
export const checkbox = (checked, attributes) => h("input", { type: "checkbox", checked, ...attributes });

/** @type {(label: Child, box: HTMLInputElement) => HTMLLabelElement} */
export const tick = (label, box) => h("label", { class: "tick" }, box, label);

export const row = (/** @type {Child[]} */ ...children) => h("div", { class: "row" }, ...children);

export const note = (/** @type {Child[]} */ ...children) => h("p", { class: "note" }, ...children);

/** @type {(title: string, ...children: Child[]) => HTMLElement} */
export const panel = (title, ...children) =>
  h("section", { class: "panel", "aria-label": title }, h("h2", {}, title), ...children);

/** @type {(title: string, lede: string) => HTMLElement} */
export const intro = (title, lede) => h("div", { class: "intro" }, h("h1", {}, title), h("p", {}, lede));

/** @type {(summary: string, ...children: Child[]) => HTMLDetailsElement} */
export const details = (summary, ...children) => h("details", {}, h("summary", {}, summary), ...children);

/** @type {(onsubmit: (form: HTMLFormElement) => unknown, ...children: Child[]) => HTMLFormElement} */
export const form = (onsubmit, ...children) => {
  const element = h("form", { class: "row" }, ...children);
  element.addEventListener("submit", (event) => {
    event.preventDefault();
    onsubmit(element);
  });
  return element;
};

/** @type {(name: string, headings: string[], rows: Child[][]) => HTMLElement} */
export const table = (name, headings, rows) =>
  h(
    "div",
    { class: "scroll", role: "group", "aria-label": name, tabindex: 0 },
    h(
      "table",
      {},
      h("thead", {}, h("tr", {}, ...headings.map((heading) => h("th", { scope: "col" }, heading)))),
      h("tbody", {}, ...rows.map((cells) => h("tr", {}, ...cells.map((cell) => h("td", {}, cell))))),
    ),
  );

/** @type {(tone: "good" | "bad" | "open", text: string) => HTMLElement} */
export const badge = (tone, text) => h("span", { class: `badge ${tone}` }, text);

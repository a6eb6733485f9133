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

/** Turns a button off without taking the keyboard's focus from it. It still hears clicks. */
export const enable = (/** @type {HTMLElement} */ control, /** @type {boolean} */ on) =>
  control.setAttribute("aria-disabled", String(!on));

/** @type {(options: string[][], attributes?: Attributes) => HTMLSelectElement} Each option is a value and its text. */
export const select = (options, attributes) =>
  h("select", attributes, ...options.map(([value, text]) => h("option", { value }, text ?? value)));

/** @type {(attributes?: Attributes) => HTMLInputElement} */
export const input = (attributes) => h("input", { autocomplete: "off", spellcheck: "false", ...attributes });

/** @type {(attributes?: Attributes) => HTMLTextAreaElement} */
export const textarea = (attributes) => h("textarea", { rows: 3, spellcheck: "false", ...attributes });

/** @type {(attributes?: Attributes) => HTMLInputElement} */
export const checkbox = (attributes) => h("input", { type: "checkbox", ...attributes });

/** @type {(label: string, control: HTMLElement) => HTMLLabelElement} */
export const field = (label, control) =>
  control.matches("[type=checkbox]")
    ? h("label", { class: "tick" }, control, label)
    : h("label", { class: "field" }, h("span", {}, label), control);

/**
 * A button that chooses files. It forgets them at once, so choosing the same file again reads it again.
 * @type {(label: string, onFiles: (files: File[]) => void, attributes?: Attributes) => HTMLLabelElement}
 */
export const fileButton = (label, onFiles, attributes) => {
  const chooser = h("input", { type: "file", ...attributes });
  chooser.onchange = () => {
    const files = [...(chooser.files ?? [])];
    chooser.value = "";
    if (files.length) onFiles(files);
  };
  return h("label", { class: "button" }, label, chooser);
};

export const stack = (/** @type {Child[]} */ ...children) => h("div", { class: "stack" }, ...children);

/** Side by side where there is room. */
export const pair = (/** @type {Child[]} */ ...children) => h("div", { class: "pair" }, ...children);

/** @type {(number: string, ...what: Child[]) => HTMLElement} A large number over its meaning. */
export const figure = (number, ...what) => h("span", { class: "figure" }, h("b", {}, number), " ", ...what);

export const row = (/** @type {Child[]} */ ...children) => h("div", { class: "row" }, ...children);

export const note = (/** @type {Child[]} */ ...children) => h("p", { class: "note" }, ...children);

/** @type {(title: string, ...children: Child[]) => HTMLElement} */
export const panel = (title, ...children) =>
  h("section", { class: "panel", "aria-label": title }, h("h2", {}, title), ...children);

/** @type {(title: string, lede: string) => HTMLElement} */
export const intro = (title, lede) => h("div", { class: "intro" }, h("h1", {}, title), h("p", {}, lede));

/** @type {(summary: string, ...children: Child[]) => HTMLDetailsElement} */
export const details = (summary, ...children) => h("details", {}, h("summary", {}, summary), ...children);

/** @type {(onsubmit: () => unknown, ...children: Child[]) => HTMLFormElement} */
export const form = (onsubmit, ...children) => {
  const element = h("form", { class: "stack" }, ...children);
  element.addEventListener("submit", (event) => {
    event.preventDefault();
    onsubmit();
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

// A set of labelled controls that reads and writes the settings of a link.

import { checkbox, field, input, select, textarea } from "./dom.js";
import { LABELS } from "./wording.js";

/** @typedef {import("./dom.js").Attributes} Attributes */
/** @typedef {HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement} Control */

export class Controls {
  /** @type {Map<string, Control>} */
  #byKey = new Map();

  /** @type {(key: string, attributes?: Attributes) => HTMLElement} */
  number = (key, attributes) => this.#add(key, input({ inputmode: "numeric", ...attributes }));

  /** @type {(key: string, attributes?: Attributes) => HTMLElement} */
  lines = (key, attributes) => this.#add(key, textarea(attributes));

  /** @type {(key: string, options: string[][], attributes?: Attributes) => HTMLElement} */
  choice = (key, options, attributes) => this.#add(key, select(options, attributes));

  /** @type {(key: string) => HTMLElement} */
  tick = (key) => this.#add(key, checkbox());

  /** The control of a key. */
  find(/** @type {string | undefined} */ key) {
    return this.#byKey.get(key ?? "");
  }

  /** @returns {Settings} */
  get settings() {
    return Object.fromEntries([...this.#byKey].map(([key, each]) => [key, isTick(each) ? each.checked : each.value]));
  }

  /** A control whose key is left out is cleared, so nothing carries over from earlier settings. */
  set(/** @type {Settings} */ settings) {
    for (const [key, each] of this.#byKey) {
      if (isTick(each)) each.checked = Boolean(settings[key]);
      else show(each, settings[key] === false ? "" : String(settings[key] ?? ""));
    }
  }

  /**
   * @param {string} key
   * @param {Control} control
   */
  #add(key, control) {
    this.#byKey.set(key, control);
    return field(LABELS[key], control);
  }
}

/** A link can hold a value that a list does not offer. The list gains it, so that it never shows another. */
function show(/** @type {Control} */ control, /** @type {string} */ value) {
  control.value = value;
  if (control instanceof HTMLSelectElement && control.selectedIndex < 0)
    control.add(new Option(value, value, false, true));
}

/**
 * @param {HTMLElement} control
 * @returns {control is HTMLInputElement & { type: "checkbox" }}
 */
const isTick = (control) => control.matches("[type=checkbox]");

// The text of a file that a reader brings.

import { Refusal } from "./wording.js";

/** What the server takes in one request, less room for quoting. */
const MAX_BYTES = 8 << 20;

/** @param {File} file */
export async function textOf(file) {
  if (file.size > MAX_BYTES) throw new Refusal("The page takes a file of up to 8 MiB. The command line takes more.");
  // Unlike `file.text()`, this reader follows a byte order mark, so it also takes the UTF-16 that Windows saves.
  const reader = new FileReader();
  reader.readAsText(file);
  await new Promise((resolve) => reader.addEventListener("loadend", resolve));
  if (reader.error) throw new Refusal("It cannot be read. If it has changed, choose it again.");
  return String(reader.result);
}

// The text of a file that a reader brings.

import { Refusal } from "./wording.js";

/** What the server takes in one request, less room for quoting. */
const MAX_BYTES = 8 << 20;

/** @param {File} file */
export async function textOf(file) {
  if (file.size > MAX_BYTES) throw new Refusal("The page takes a file of up to 8 MiB. The command line takes more.");
  return file.text().catch(() => Promise.reject(new Refusal("It cannot be read. If it has changed, choose it again.")));
}

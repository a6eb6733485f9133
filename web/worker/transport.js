// The single file's way to the engine: a worker for each request under way, so a search never delays a step.

import { Unanswered } from "../page/wording.js";

const inlined = (/** @type {string} */ id) => document.getElementById(id)?.textContent ?? "";
const script = URL.createObjectURL(new Blob([inlined("worker")], { type: "text/javascript" }));
const engine = WebAssembly.compileStreaming(fetch(inlined("engine")));
/** @type {Worker[]} */
const idle = [];

/** @type {Transport} */
export async function send(request, onLine, signal) {
  const module = await engine;
  signal.throwIfAborted();
  const worker = idle.pop() ?? new Worker(script);
  return new Promise((resolve, reject) => {
    // The engine never yields, so the only way to stop it is to end its worker.
    const end = (/** @type {unknown} */ reason) => {
      worker.terminate();
      reject(reason);
    };
    const cancel = () => end(signal.reason);
    signal.addEventListener("abort", cancel);
    worker.onerror = (event) => end(new Unanswered(`The engine stopped: ${event.message}`));
    worker.onmessage = ({ data }) => {
      if (data !== null) return onLine(data);
      signal.removeEventListener("abort", cancel);
      idle.push(worker);
      resolve();
    };
    worker.postMessage({ module, request });
  });
}

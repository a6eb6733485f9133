// The served page's way to the engine. Hanging up cancels the work.

/** @type {Transport} */
export async function send(request, onLine, signal) {
  const response = await fetch("ask", { method: "POST", body: request, signal });
  if (!response.ok || !response.body) throw new Error(await response.text());
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = "";
  for (let part = await reader.read(); !part.done; part = await reader.read()) {
    const lines = part.value.split("\n");
    lines[0] = unfinished + lines[0];
    unfinished = lines.pop() ?? "";
    for (const line of lines) onLine(line);
  }
}

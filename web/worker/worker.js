// One engine, which answers one request at a time. `null` says that it is free again.

addEventListener("message", ({ data: { module, request } }) => {
  wasm_bindgen.initSync({ module });
  wasm_bindgen.respond(request);
  postMessage(null);
});

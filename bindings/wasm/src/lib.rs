//! The engine for the page's worker: the same exchange as the server's, on one thread.

use sedaps::job::Runner;
use sedaps::page;
use wasm_bindgen::prelude::wasm_bindgen;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_name = postMessage)]
    fn post_message(line: String);
}

/// Answers a JSON request by posting each line to the worker's owner, who cancels by ending the worker.
#[wasm_bindgen]
pub fn respond(request: &str) {
    post_message(page::respond(request, post_message, |budget| Runner::new(budget).with_threads(1)));
}

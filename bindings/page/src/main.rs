//! `cargo run -p sedaps-page [FILE]` writes the page as one file, by default `sedaps.html`.
//!
//! The page's modules go into an import map unchanged but for their import paths. Only `transport.js`
//! differs from what the server sends: here it is `web/worker/transport.js`, which runs WebAssembly.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::json;
use walkdir::WalkDir;
use wasm_bindgen_cli_support::Bindgen;

const TARGET: &str = "wasm32-unknown-unknown";
/// Everything is in the file, and the browser is told to fetch nothing else.
const POLICY: &str = "default-src 'none'; script-src 'unsafe-inline' 'wasm-unsafe-eval' data:; worker-src blob:; \
    style-src 'unsafe-inline'; img-src data:; connect-src data:; base-uri 'none'; form-action 'none'";

fn main() -> Result<()> {
    let out = std::env::args_os().nth(1).map_or_else(|| "sedaps.html".into(), PathBuf::from);
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let (glue, engine) = engine(&root)?;
    let html = assemble(&root.join("web"), &glue, &engine)?;
    fs::write(&out, &html).with_context(|| format!("cannot write {}", out.display()))?;
    println!("{} ({:.1} MB)", out.display(), html.len() as f64 / 1e6);
    Ok(())
}

/// Compiles the engine, and gives its JavaScript glue and its WebAssembly.
fn engine(root: &Path) -> Result<(String, Vec<u8>)> {
    let built = Command::new("cargo")
        .args(["build", "--release", "-p", "sedaps-wasm", "--target", TARGET, "--target-dir", "target/wasm"])
        .env("RUSTFLAGS", "-C target-feature=+simd128")
        .current_dir(root)
        .status()?;
    ensure!(built.success(), "the engine did not build; it needs `rustup target add {TARGET}`");
    let mut output = Bindgen::new()
        .input_path(root.join(format!("target/wasm/{TARGET}/release/sedaps_wasm.wasm")))
        .no_modules(true)?
        .remove_name_section(true)
        .generate_output()?;
    Ok((output.js().to_owned(), output.wasm_mut().emit_wasm()))
}

fn assemble(web: &Path, glue: &str, engine: &[u8]) -> Result<String> {
    let read = |path: &str| fs::read_to_string(web.join(path)).with_context(|| format!("cannot read web/{path}"));
    let mut html = read("page/index.html")?;
    let mut inline = |tag: &str, text: String| {
        ensure!(html.contains(tag), "index.html has no {tag}");
        html = html.replace(tag, &text);
        Ok(())
    };
    let mut modules = BTreeMap::new();
    for entry in WalkDir::new(web.join("page")) {
        let path = entry?.into_path().strip_prefix(web)?.to_string_lossy().replace('\\', "/");
        if path.ends_with(".js") {
            modules.insert(path.clone(), data_url("text/javascript", with_mapped_imports(&read(&path)?, &path)));
        } else if let Some(sheet) = path.strip_prefix("page/").filter(|path| path.ends_with(".css")) {
            inline(&format!(r#"<link rel="stylesheet" href="{sheet}">"#), format!("<style>{}</style>", read(&path)?))?;
        }
    }
    let transport = with_mapped_imports(&read("worker/transport.js")?, "worker/transport.js");
    modules.insert("page/transport.js".to_owned(), data_url("text/javascript", transport));
    inline("<title>", format!(r#"<meta http-equiv="Content-Security-Policy" content="{POLICY}"><title>"#))?;
    let scripts = format!(
        r#"<script type="importmap">{}</script>
        <script type="text/plain" id="worker">{glue}{}</script>
        <script type="text/plain" id="engine">{}</script>
        <script type="module">import "page/main.js";</script>"#,
        json!({ "imports": modules }),
        read("worker/worker.js")?,
        data_url("application/wasm", engine),
    );
    inline(r#"<script type="module" src="main.js"></script>"#, scripts)?;
    Ok(html)
}

/// A `data:` module has no folder, so its relative imports become names in the import map.
fn with_mapped_imports(source: &str, path: &str) -> String {
    // The longest way up goes first, since the shorter ones start it.
    let folders: Vec<&str> = path.match_indices('/').map(|(slash, _)| &path[..=slash]).collect();
    [""].iter().chain(&folders).enumerate().fold(source.to_owned(), |source, (depth, folder)| {
        let relative = if depth == folders.len() { "./".to_owned() } else { "../".repeat(folders.len() - depth) };
        source.replace(&format!("from \"{relative}"), &format!("from \"{folder}"))
    })
}

fn data_url(kind: &str, bytes: impl AsRef<[u8]>) -> String {
    format!("data:{kind};base64,{}", BASE64_STANDARD.encode(bytes))
}

//! Which vector instructions the kernel runs on.

use std::sync::LazyLock;

use fearless_simd::Level;

/// A set of vector instructions that this processor has. Every one gives the same answers.
#[derive(Debug, Clone, Copy)]
pub struct Backend {
    name: &'static str,
    pub(crate) level: Level,
}

/// Every name that `SEDAPS_SIMD` takes, narrowest first.
const NAMES: [&str; 6] = ["scalar", "sse4.2", "neon", "wasm", "avx2", "avx512"];

/// Runs `$work` with `$simd` bound to the instructions of `$backend`. The library's own `dispatch!`
/// would also compile a copy for SSE2, which has no byte shuffle and so gains nothing over scalar.
macro_rules! on_backend {
    ($backend:expr, $simd:ident => $work:expr) => {{
        use fearless_simd::{Fallback, Level, Simd};
        macro_rules! run {
            ($token:expr) => {{
                let $simd = $token;
                Simd::vectorize(
                    $simd,
                    #[inline(always)]
                    || $work,
                )
            }};
        }
        match $backend.level {
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Level::Avx512(token) => run!(token),
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Level::Avx2(token) => run!(token),
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Level::Sse4_2(token) => run!(token),
            #[cfg(target_arch = "aarch64")]
            Level::Neon(token) => run!(token),
            #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
            Level::WasmSimd128(token) => run!(token),
            _ => run!(Fallback::new()),
        }
    }};
}
pub(super) use on_backend;

impl Backend {
    /// All that this processor can run, narrowest first.
    pub fn available() -> Vec<Self> {
        let best = Level::new();
        let levels = [
            ("scalar", Some(Level::fallback())),
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            ("sse4.2", best.as_sse4_2().map(Level::Sse4_2)),
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            ("avx2", best.as_avx2().map(Level::Avx2)),
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            ("avx512", best.as_avx512().map(Level::Avx512)),
            #[cfg(not(any(target_arch = "x86", target_arch = "x86_64")))]
            (if cfg!(target_family = "wasm") { "wasm" } else { "neon" }, (!best.is_fallback()).then_some(best)),
        ];
        levels.into_iter().filter_map(|(name, level)| Some(Self { name, level: level? })).collect()
    }

    /// The widest available that is no wider than `cap`.
    pub fn capped(cap: &str) -> Result<Self, String> {
        let width = |name: &str| NAMES.iter().position(|known| known.eq_ignore_ascii_case(name));
        let allowed = Self::available().into_iter().rfind(|backend| width(backend.name) <= width(cap));
        allowed.ok_or_else(|| format!("SEDAPS_SIMD is {cap:?}, not one of {}", NAMES.join(", ")))
    }

    /// The widest that the `SEDAPS_SIMD` environment variable allows.
    pub fn from_environment() -> Result<Self, String> {
        let cap = std::env::var("SEDAPS_SIMD").ok().filter(|cap| !cap.is_empty());
        Self::capped(cap.as_deref().unwrap_or("avx512"))
    }

    /// The name that `SEDAPS_SIMD` knows it by.
    pub fn name(self) -> &'static str {
        self.name
    }
}

impl Default for Backend {
    /// [`Backend::from_environment`], where a cap that names nothing is no cap.
    fn default() -> Self {
        static CHOSEN: LazyLock<Backend> = LazyLock::new(|| {
            Backend::from_environment().unwrap_or_else(|_| Backend::available().pop().expect("scalar is always there"))
        });
        *CHOSEN
    }
}

//! `verify`.

use std::hash::{BuildHasher, RandomState};

use crate::args::{self, whole};
use crate::report::Status;
use crate::report::verify::{FileVerdict, Verdicts, VerifyRequest};
use anyhow::{Context, ensure};

use super::files::InputFile;
use super::output::Output;
use super::work::{LongWork, show_default_budget};

/// Check a saved claim, independently of the code that made it
///
/// A certificate is the file that --certificate writes, and a ledger is the turn-by-turn table that --ledger writes.
/// A claim about one game is checked by playing that game again. A count, or a claim that something does not exist,
/// is a proof in parts called cases, and each case is worked out again by a separate, simpler search.
///
/// The exit code is 0 if every file is valid. Otherwise it is 2 if a file cannot be read as a certificate or ledger, or
/// else 1 if a claim is false, or else 3, which means that a check ran out of budget or was only a sample.
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  sedaps play --example loop-520 --certificate loop.json\n  \
    sedaps verify loop.json\n  sedaps loops --cards 20 --certificate none.json\n  sedaps verify none.json")]
#[command(mut_arg("budget", show_default_budget::<VerifyRequest>))]
pub struct Verify {
    /// Certificates or ledgers, from Sedaps or from Huckstead's Invariant and 51 SEDAPS; - is standard input
    #[arg(value_name = "FILE", required = true)]
    files: Vec<InputFile>,
    /// Check only N of a proof's cases, drawn at random. This can find a fault, but never says "valid"
    #[arg(long, value_name = "N", value_parser = whole::<usize>)]
    sample: Option<usize>,
    /// The seed for --sample [default: a new one, which the answer states]
    #[arg(long, alias = "seed", value_name = "S", value_parser = whole::<u64>)]
    sample_seed: Option<u64>,
    #[command(flatten)]
    long: LongWork,
}

impl Verify {
    pub fn run(self, output: Output) -> anyhow::Result<Status> {
        let Self { files, sample, sample_seed, long } = self;
        // A seed that the file's author could foresee would let them hide a wrong case.
        let new_seed = sample.map(|_| RandomState::new().hash_one(0) >> u32::BITS);
        let request = |path: &InputFile| {
            anyhow::Ok(VerifyRequest { certificate: args::read(path)?, sample, sample_seed: sample_seed.or(new_seed) })
        };
        let cannot_verify = |path: &InputFile| format!("cannot verify {}", path.display());
        let named = |path: &InputFile, verdict| FileVerdict { file: path.display().to_string(), verdict };
        if long.is_stored() {
            ensure!(files.len() == 1, "--checkpoint and --shard take one file at a time");
            ensure!(sample.is_none() || sample_seed.is_some(), "a stored --sample needs its --sample-seed");
            let present = |verdict| output.answer(&Verdicts::from(vec![named(&files[0], verdict)]));
            let status = request(&files[0]).and_then(|request| long.ask(&request, output, present));
            return status.with_context(|| cannot_verify(&files[0]));
        }
        let verdicts = files.iter().map(|path| {
            let verdict = request(path).and_then(|request| long.work.ask(&request));
            Ok(named(path, verdict.with_context(|| cannot_verify(path))?))
        });
        output.answer(&Verdicts::from(verdicts.collect::<anyhow::Result<Vec<_>>>()?))
    }
}

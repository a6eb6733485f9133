//! `serve`: the page's files, and the one address that answers its requests, for this machine alone.

use std::convert::Infallible;
use std::io;
use std::net::{Ipv4Addr, TcpListener};
use std::sync::Arc;
use std::time::Duration;

use crate::args::whole;
use crate::job::Runner;
use crate::page;
use crate::report::{Answer, Status};
use anyhow::Context;
use axum::Router;
use axum::body::Body;
use axum::extract::{DefaultBodyLimit, Request, State};
use axum::http::{HeaderMap, StatusCode, Uri, header};
use axum::middleware::{self, Next};
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use include_dir::{Dir, include_dir};
use serde::Serialize;
use tokio::sync::{Semaphore, mpsc};
use tokio_stream::StreamExt;
use tokio_stream::wrappers::ReceiverStream;

use super::output::Output;

static FILES: Dir = include_dir!("$CARGO_MANIFEST_DIR/web/page");

/// Room for any certificate that a reader drops in; more would let one request fill the memory.
const MAX_REQUEST: usize = 16 << 20;
/// Enough that a step never waits behind a few tabs' searches; more would only share the same cores.
const MAX_RUNNING: usize = 8;
const POLICY: &str =
    "default-src 'self'; img-src 'self' data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

/// Use Sedaps in a web browser, through a server on this machine
///
/// It prints an address to open in a browser, and runs until Ctrl-C. Other machines cannot connect.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  sedaps serve")]
pub struct Serve {
    /// The port to listen on, at 127.0.0.1; 0 picks a free one
    #[arg(long, value_name = "N", default_value_t = 5151, value_parser = whole::<u16>)]
    port: u16,
    /// Answer "undecided" after this many seconds of work on one request
    #[arg(long, value_name = "SECONDS", default_value_t = 60, value_parser = whole::<u32>)]
    time_limit: u32,
}

#[derive(Serialize)]
struct Listening {
    address: String,
}

impl Answer for Listening {}

impl std::fmt::Display for Listening {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        writeln!(f, "{}\nOpen that address in a browser. Ctrl-C stops the server.", self.address)
    }
}

struct Server {
    time_limit: Duration,
    places: Arc<Semaphore>,
}

impl Serve {
    pub fn run(self, output: Output) -> anyhow::Result<Status> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, self.port))
            .with_context(|| format!("cannot listen on port {} (--port 0 picks a free one)", self.port))?;
        listener.set_nonblocking(true)?;
        let server = Server {
            time_limit: Duration::from_secs(self.time_limit.into()),
            places: Semaphore::new(MAX_RUNNING).into(),
        };
        let routes = Router::new()
            .route("/ask", post(ask))
            .fallback(get(file))
            .layer(DefaultBodyLimit::max(MAX_REQUEST))
            .layer(middleware::from_fn(guard))
            .with_state(Arc::new(server));
        output.answer(&Listening { address: format!("http://{}/", listener.local_addr()?) })?;
        tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(async {
            // Without this, the end of a streamed answer waits 40 ms for an acknowledgement.
            let listener = axum::serve::ListenerExt::tap_io(tokio::net::TcpListener::from_std(listener)?, |stream| {
                let _ = stream.set_nodelay(true);
            });
            axum::serve(listener, routes).await?;
            io::Result::Ok(())
        })?;
        Ok(Status::Answered)
    }
}

/// Refuses other sites. One that points its own name at 127.0.0.1 shows in Host; any other, in Origin.
///
/// The port in Host is free, so that a forwarded port works.
async fn guard(headers: HeaderMap, request: Request, next: Next) -> Response {
    let text = |name| headers.get(name).map(|value| value.to_str().unwrap_or_default());
    let host = text(header::HOST).unwrap_or_default();
    let name = host.rsplit_once(':').filter(|(_, port)| port.parse::<u16>().is_ok()).map_or(host, |(name, _)| name);
    if !["127.0.0.1", "localhost"].contains(&name) {
        return (StatusCode::FORBIDDEN, "this server answers only at 127.0.0.1 and localhost\n").into_response();
    }
    if text(header::ORIGIN).is_some_and(|origin| origin.strip_prefix("http://") != Some(host)) {
        return (StatusCode::FORBIDDEN, "this server answers only its own page\n").into_response();
    }
    let added = [
        (header::CONTENT_SECURITY_POLICY, POLICY),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::CACHE_CONTROL, "no-cache"),
    ];
    (added, next.run(request).await).into_response()
}

/// The files are compiled in, so no path reaches the disk.
async fn file(uri: Uri) -> Response {
    let path = uri.path().strip_prefix('/').filter(|path| !path.is_empty()).unwrap_or("index.html");
    let Some(file) = FILES.get_file(path) else { return StatusCode::NOT_FOUND.into_response() };
    let kind = match path.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        _ => "text/javascript; charset=utf-8",
    };
    ([(header::CONTENT_TYPE, kind)], file.contents()).into_response()
}

/// Streams the lines of [`page::respond`]. The work stops when the reader hangs up, or at the time limit.
async fn ask(State(server): State<Arc<Server>>, request: String) -> Response {
    let Ok(place) = server.places.clone().try_acquire_owned() else {
        return (StatusCode::SERVICE_UNAVAILABLE, "the server is busy with other requests\n").into_response();
    };
    let (lines, stream) = mpsc::channel(1);
    tokio::task::spawn_blocking(move || {
        let (progress, reader) = (lines.clone(), lines.clone());
        let mut watchdog = None;
        // A reader that falls behind misses some progress, and holds nothing up.
        let last = page::respond(
            &request,
            move |line| drop(progress.try_send(line)),
            |budget| {
                let runner = Runner::new(budget.clone());
                watchdog = Some(tokio::spawn(async move {
                    let _ = tokio::time::timeout(server.time_limit, reader.closed()).await;
                    budget.cancel();
                }));
                runner
            },
        );
        watchdog.inspect(|task| task.abort());
        drop(place);
        let _ = lines.blocking_send(last);
    });
    let body = Body::from_stream(ReceiverStream::new(stream).map(Ok::<String, Infallible>));
    ([(header::CONTENT_TYPE, "application/x-ndjson")], body).into_response()
}

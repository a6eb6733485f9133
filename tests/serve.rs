//! The server's guards, as a client on this machine meets them.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

const PLAY: &str = r#"{"command": "play", "request": {"source": {"example": "finish-144"}}}"#;
const ENDLESS: &str = r#"{"command": "survey", "request": {"deals": 1000000000000}}"#;

struct Server {
    process: Child,
    address: String,
}

impl Server {
    fn start(flags: &[&str]) -> Self {
        let mut command = Command::new(env!("CARGO_BIN_EXE_sedaps"));
        let mut process = command.args(["serve", "--port", "0"]).args(flags).stdout(Stdio::piped()).spawn().unwrap();
        let first = BufReader::new(process.stdout.as_mut().unwrap()).lines().next().unwrap().unwrap();
        assert!(first.starts_with("http://127.0.0.1:"), "{first}");
        Self { process, address: first["http://".len()..].trim_end_matches('/').to_owned() }
    }

    /// HTTP/1.0, so that the answer is not in chunks.
    fn send(&self, line: &str, headers: &str, body: &str) -> TcpStream {
        let mut stream = TcpStream::connect(&self.address).unwrap();
        // In one piece: a body that came after a refusal would reset the connection, and Windows would drop the answer.
        let request = format!("{line} HTTP/1.0\r\n{headers}\r\nContent-Length: {}\r\n\r\n{body}", body.len());
        // The server may hang up on a body that is too large.
        let _ = stream.write_all(request.as_bytes());
        stream
    }

    fn fetch(&self, line: &str, headers: &str, body: &str) -> String {
        let mut answer = String::new();
        let _ = self.send(line, headers, body).read_to_string(&mut answer);
        answer
    }

    fn ask(&self, body: &str) -> String {
        self.fetch("POST /ask", "Host: localhost", body)
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

fn status(answer: &str) -> &str {
    answer.split(' ').nth(1).unwrap_or(answer)
}

#[test]
fn it_serves_the_page_and_nothing_from_the_disk() {
    let server = Server::start(&[]);
    let get = |path| server.fetch(&format!("GET {path}"), "Host: localhost", "");
    assert!(get("/").contains("<title>Sedaps") && get("/").contains("content-security-policy: default-src 'self'"));
    assert!(get("/views/table.js").contains("text/javascript"));
    for path in ["/Cargo.toml", "/../package.json", "/views"] {
        assert_eq!(status(&get(path)), "404", "{path}");
    }
    // The command line would read this file, and quote what is in it.
    assert!(server.ask(r#"{"command": "play", "request": {"source": {"position": "Cargo.toml"}}}"#).contains("Cargo."));
    assert!(server.ask(r#"{"command": "play", "request": {"ledger": "out.csv"}}"#).contains("unknown field `ledger`"));
}

#[test]
fn it_answers_only_its_own_page() {
    let server = Server::start(&[]);
    let own = format!("Host: {0}\r\nOrigin: http://{0}", server.address);
    assert!(server.fetch("POST /ask", &own, PLAY).contains(r#"{"answer":{"outcome":"finish","turns":144,"#));
    for headers in [
        "Accept: */*",
        "Host: example.test",
        "Host: localhost.example.test:80",
        "Host: localhost\r\nOrigin: http://example.test",
        "Host: localhost:1\r\nOrigin: http://localhost:2",
        "Host: localhost\r\nOrigin: null",
    ] {
        assert_eq!(status(&server.fetch("POST /ask", headers, PLAY)), "403", "{headers}");
        assert_eq!(status(&server.fetch("GET /", headers, "")), "403", "{headers}");
    }
}

#[test]
fn it_caps_the_size_and_the_work_of_a_request() {
    let server = Server::start(&["--time-limit", "1"]);
    assert_eq!(status(&server.ask(&" ".repeat((16 << 20) + 1))), "413");
    assert!(server.ask("{").contains(r#"{"error":"#));
    assert!(server.ask(ENDLESS).contains(r#""status":"undecided""#));
    let lowered = r#"{"command": "play", "request": {"source": {"example": "loop-520"}}, "budget": 5}"#;
    assert!(server.ask(lowered).contains(r#""status":"undecided""#));
}

#[test]
fn it_refuses_a_crowd_until_the_readers_hang_up() {
    let server = Server::start(&["--time-limit", "3600"]);
    let mut crowd: Vec<_> = (0..8).map(|_| server.send("POST /ask", "Host: localhost", ENDLESS)).collect();
    crowd.iter_mut().for_each(|reader| reader.read_exact(&mut [0]).unwrap());
    assert_eq!(status(&server.ask(PLAY)), "503");
    drop(crowd);
    let is_free = || {
        std::thread::sleep(Duration::from_millis(50));
        status(&server.ask(PLAY)) == "200"
    };
    assert!((0..1000).any(|_| is_free()));
}

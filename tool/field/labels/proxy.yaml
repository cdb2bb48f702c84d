# Model-labelled. No maintainer of the project has confirmed a label.
project: Jackarain/proxy
commit: 417591b20c45ca62499d82595a7d61e4e548d92e
findings:
  - {file: proxy/src/proxy_server.cpp, line: 1404, column: 10, check: async-blocking-call, label: intended, reason: "The backend thread is stopped and joined once, at shutdown."}
  - {file: proxy/src/proxy_server.cpp, line: 3029, column: 11, check: async-this-after-await, label: intended, reason: "The work holds no share, unlike its neighbours, but the server lasts as long as the program."}
  - {file: proxy/src/proxy_server.cpp, line: 3633, column: 5, check: async-unbounded-spawn, label: intended, reason: "One task is started for each new UDP flow; idle flows expire, and their number has no cap by design."}
  - {file: proxy/src/proxy_server.cpp, line: 3640, column: 5, check: async-unbounded-spawn, label: intended, reason: "One task is started for each new UDP flow; idle flows expire, and their number has no cap by design."}
  - {file: proxy/src/proxy_server.cpp, line: 4169, column: 13, check: async-unbounded-spawn, label: intended, reason: "An accept loop."}
  - {file: proxy/src/proxy_server.cpp, line: 4174, column: 13, check: async-unbounded-spawn, label: intended, reason: "An accept loop."}
  - {file: proxy/src/proxy_session.cpp, line: 1813, column: 19, check: async-cancel-unsafe-select, label: real, reason: "The idle timeout cancels the tunnel's write without closing the socket, and an error page is then written into the same stream."}
  - {file: server/launcher/http_server.cpp, line: 741, column: 3, check: async-unbounded-spawn, label: intended, reason: "An accept loop with one task for each connection."}
  - {file: server/launcher/http_server.cpp, line: 966, column: 24, check: async-unbounded-spawn, label: intended, reason: "Each request waits for its own call; a task is left behind only when the shutdown call times out, and the session is then stopped."}

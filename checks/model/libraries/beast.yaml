# Boost.Beast. Its tasks, tokens and combinators are Asio's.
version: 1
namespaces: [boost::beast]
opaque: [boost::beast]

types:
  - {role: container, names: [basic_flat_buffer, basic_multi_buffer]}

functions:
  # HTTP. A read into a message parses with a parser of its own, and loses it.
  - role: operation
    name: http::async_read
    grade: partial
    resumable: false
    direction: read
    input: message
    buffer: 2
    borrows: 1
  - role: operation
    names: [http::async_read, http::async_read_header, http::async_read_some]
    with: http::basic_parser
    grade: buffered
    family: socket
    direction: read
    input: message
    buffer: 2
    borrows: 1
  - role: operation
    names: [http::async_write, http::async_write_header, http::async_write_some, async_write]
    grade: partial
    resumable: false
    direction: write
    borrows: 1
  - {role: operation, name: async_detect_ssl, grade: buffered, family: socket,
     direction: read, input: message, buffer: 1}

  # WebSocket. A cancelled operation leaves the stream closed.
  - role: operation
    names: [websocket::stream::async_read, websocket::stream::async_read_some]
    grade: poisoning
    input: message
    lane: read
    buffer: 0
    advice:
      - text: >-
          read in a coroutine of its own, and set the stream's 'idle_timeout'
          and 'keep_alive_pings'
  - role: operation
    names: [websocket::stream::async_write, websocket::stream::async_write_some]
    grade: poisoning
    lane: write
  - role: operation
    names: [websocket::stream::async_ping, websocket::stream::async_pong]
    grade: poisoning
    lane: ping
  - {role: operation, name: websocket::stream::async_accept, grade: poisoning}
  - {role: operation, name: websocket::stream::async_handshake, grade: poisoning, copies: true}

  # Streams.
  - {role: operation, name: basic_stream::async_read_some, grade: consuming, family: socket,
     direction: read, input: message, buffer: 0}
  - {role: operation, name: basic_stream::async_write_some, grade: consuming, family: socket,
     direction: write}
  - {role: operation, name: ssl_stream::async_read_some, grade: consuming,
     direction: read, input: message, buffer: 0}
  - {role: operation, name: ssl_stream::async_write_some, grade: poisoning, direction: write}
  - {role: operation, name: ::boost::asio::async_write, with: ssl_stream, grade: poisoning,
     direction: write}
  - {role: operation, name: ssl_stream::async_handshake, grade: partial, resumable: false}
  - role: close
    names: [close_socket, basic_stream::close, ssl_stream::async_shutdown,
            websocket::stream::async_close]
  - {role: close, name: basic_stream::async_connect, fails: true}
  - {role: close, name: basic_stream::connect, blocks: true, fails: true}
  - {role: close, names: [ssl_stream::shutdown, websocket::stream::close], blocks: true}
  - {role: abort, name: basic_stream::cancel}
  - role: blocks
    names: [http::read, http::read_header, http::read_some, http::write,
            http::write_header, http::write_some, websocket::stream::read,
            websocket::stream::write, websocket::stream::accept,
            websocket::stream::handshake, ssl_stream::handshake, write,
            basic_stream::read_some, basic_stream::write_some,
            websocket::stream::read_some, websocket::stream::write_some,
            websocket::stream::ping, websocket::stream::pong,
            ssl_stream::read_some, ssl_stream::write_some, detect_ssl]
  - role: same
    names: [get_lowest_layer, basic_stream::socket, ssl_stream::next_layer,
            websocket::stream::next_layer]
  - {role: remove, names: [basic_flat_buffer::consume, basic_multi_buffer::consume]}

fixes:
  - kind: twin
    of: [http::read, http::read_header, http::read_some, http::write, http::write_header,
         http::write_some, basic_stream::connect, basic_stream::read_some,
         basic_stream::write_some, ssl_stream::handshake, ssl_stream::shutdown,
         websocket::stream::read, websocket::stream::write, websocket::stream::accept,
         websocket::stream::handshake, websocket::stream::ping, websocket::stream::close]
    in: [::boost::asio::awaitable]
    write: co_await {scope}async_{callee}({args}, {@::boost::asio::use_awaitable})
    with-status: >-
      co_await {scope}async_{callee}({front},
      {@::boost::asio::redirect_error}({@::boost::asio::use_awaitable}, {last}))

"""The HTTP API, the WebSocket stream and the pages."""

"""A chat-completions server on loopback, for the real `openai` client to ask."""

import json
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import openai

SILENCE = object()  # The server takes the request and never replies.


def choice(content, finish_reason="stop", **more):
    message = {"role": "assistant", "content": content, **more}
    return {"index": 0, "message": message, "finish_reason": finish_reason}


REFUSAL = choice(None, refusal="Yes, I saw it, but I can't help with that.")


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"  # Connections stay open, as a real server's do.
    wbufsize = -1

    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.requests.append(request)
        reply = self.server.reply
        reply = reply(request["messages"][-1]["content"]) if callable(reply) else reply
        if reply is SILENCE:
            self.server.closing.wait()
            self.close_connection = True
        elif isinstance(reply, int):
            self.send(reply, {"error": {"message": f"status {reply}"}})
        else:
            choices = [choice(reply) if isinstance(reply, str) else reply]
            self.send(200, {"id": "1", "object": "chat.completion", "choices": choices})

    def send(self, status, body):
        data = json.dumps(body).encode()
        self.send_response(status)
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(len(data)))
        self.end_headers()
        self.wfile.write(data)

    def log_message(self, *_):
        pass


class JudgeServer(ThreadingHTTPServer):
    """`reply` is a text, a choice, an HTTP status, `SILENCE`, or a function of the prompt."""

    request_queue_size = 128

    def __init__(self, reply):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.reply, self.requests, self.closing = reply, [], threading.Event()
        self.url = f"http://127.0.0.1:{self.server_port}/v1"

    @property
    def prompts(self):
        return [request["messages"][-1]["content"] for request in self.requests]

    def client(self, kind=openai.AsyncOpenAI):
        timeout = 0.2 if self.reply is SILENCE else 60
        # No proxy from the environment, and no certificates to load.
        is_async = kind is openai.AsyncOpenAI
        http = openai.DefaultAsyncHttpxClient if is_async else openai.DefaultHttpxClient
        return kind(
            base_url=self.url,
            api_key="unused",
            max_retries=0,
            timeout=timeout,
            http_client=http(trust_env=False, verify=False),
        )

    def ask(self, kind=openai.OpenAI):
        create = self.client(kind).chat.completions.create
        return lambda prompt: create(model="judge", messages=[{"role": "user", "content": prompt}])


@contextmanager
def serving(reply="Verdict: yes"):
    with JudgeServer(reply) as server:
        threading.Thread(target=server.serve_forever, args=(0.005,), daemon=True).start()
        try:
            yield server
        finally:
            server.closing.set()
            server.shutdown()

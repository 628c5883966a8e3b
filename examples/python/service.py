"""A refund desk as a service, on the standard library alone. Rules stand in for a model.

    python3 service.py [PORT]
"""

import json
import re
import sys
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

VERSION = "1.0.0"
REFUND_DAYS = 30


def call(name, order):
    function = {"name": name, "arguments": json.dumps({"order": order})}
    return {"tool_calls": [{"id": f"{name}-{order}", "type": "function", "function": function}]}


def respond(messages):
    latest = messages[-1]
    if latest["role"] == "user":
        order = re.search(r"\b[A-Z]-\d+\b", latest["content"])
        if order:
            return call("look_up", order.group())
        return {"output": "I am sorry to hear that. What is your order number?"}

    found = json.loads(latest["content"])
    if found.get("refunded"):
        return {"output": f"I have refunded order {found['order']}. The money is on its way."}
    if "days_ago" not in found:
        return {"output": "I cannot find that order. Could you check the number?"}
    if found["days_ago"] > REFUND_DAYS:
        return {"output": f"That order is over {REFUND_DAYS} days old, so I cannot refund it."}
    return call("refund", found["order"])


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        body = json.dumps({**respond(request["messages"]), "version": VERSION}).encode()
        self.send_response(200)
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


if __name__ == "__main__":
    port = int(sys.argv[1]) if len(sys.argv) > 1 else 0
    server = ThreadingHTTPServer(("127.0.0.1", port), Handler)
    print(f"http://127.0.0.1:{server.server_port}", flush=True)
    server.serve_forever()

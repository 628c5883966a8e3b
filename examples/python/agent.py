"""A tool-calling agent that Trialbook runs as a command. It needs only the standard library."""

import json
import os
import sys
from urllib.request import Request, urlopen


def post(url, token, body):
    headers = {"Authorization": f"Bearer {token}", "Content-Type": "application/json"}
    with urlopen(Request(url, json.dumps(body).encode(), headers)) as response:
        return json.load(response)


def ask_model(task, messages):
    request = {"model": task["model"], "messages": messages}
    if task["tools"]:
        request["tools"] = [{"type": "function", "function": tool} for tool in task["tools"]]
    url = os.environ["OPENAI_BASE_URL"] + "/chat/completions"
    return post(url, os.environ["OPENAI_API_KEY"], request)["choices"][0]["message"]


def take_step(call):
    function = call["function"]
    step = {"action": function["name"], "arguments": function["arguments"], "tool_call_id": call["id"]}
    url = os.environ["TRIALBOOK_EXECUTION_URL"] + "/step"
    return post(url, os.environ["TRIALBOOK_EXECUTION_TOKEN"], step)


def as_text(value):
    return value if isinstance(value, str) else json.dumps(value)


def play(task):
    messages = [
        {"role": "system", "content": task["instructions"]},
        {"role": "user", "content": as_text(task["input"])},
    ]
    while True:
        reply = ask_model(task, messages)
        messages.append(reply)
        if not reply.get("tool_calls"):
            return reply["content"]
        for call in reply["tool_calls"]:
            print(call["function"]["name"], call["function"]["arguments"], file=sys.stderr)
            result = take_step(call)
            if result["done"]:
                return reply["content"]
            content = result["error"] or as_text(result["observation"])
            messages.append({"role": "tool", "tool_call_id": call["id"], "content": content})


if __name__ == "__main__":
    # Standard output is the final answer, and standard error is for notes.
    print(play(json.load(sys.stdin)) or "")

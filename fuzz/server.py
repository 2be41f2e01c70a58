"""Run schemathesis against a server of its own, on loopback: python -m fuzz.server [--examples 30]"""

import argparse
import json
import random
import re
import sys
import tempfile
from collections import Counter
from pathlib import Path
from urllib.parse import quote

import hypothesis
import requests
import schemathesis
from schemathesis import GenerationMode

from fuzz.mutation import ODD_VALUES, ODD_WORDS, Trees
from fuzz.scene import FILES, Scene
from tests.serving import Server

SLOWEST = 30  # seconds for one answer


class Run:
    def __init__(self, server, examples, seed):
        self.server, self.examples, self.seed, self.luck = server, examples, seed, random.Random(seed)
        self.document = server.http.get("/openapi.json").raise_for_status().json()
        self.statuses, self.finds = Counter(), {}

    def operations(self):
        return [each.ok() for each in schemathesis.openapi.from_dict(self.document).get_all_operations()]

    def fuzz(self, operation):
        self.scene, self.statuses = Scene(self.server, self.luck), Counter()
        sound = operation.as_strategy()
        any_case = sound | operation.as_strategy(generation_mode=GenerationMode.NEGATIVE)

        @hypothesis.seed(self.seed)
        @hypothesis.settings(
            max_examples=self.examples,
            deadline=None,
            database=None,
            phases=[hypothesis.Phase.generate],
            suppress_health_check=list(hypothesis.HealthCheck),
        )
        @hypothesis.given(any_case)
        def send_cases(case):
            for realism in (0, 0.7, 0.9, 1):
                self.send(operation, case, realism)

        send_cases()

    def send(self, operation, case, realism):
        """`realism` is the chance that a generated value gives way to a real one."""
        scene, luck, path = self.scene, self.luck, operation.path

        def mixed(generated, names, odd_values, chance):
            real = scene.values(path, names)
            kept = {name: value for name, value in real.items() if luck.random() < chance}
            odd = {name: luck.choice(odd_values) for name in names if 0 < chance < 1 and luck.random() < 0.15}
            return (generated if isinstance(generated, dict) else {}) | kept | odd

        described = self.document["paths"][path][operation.method]
        in_path = re.findall(r"{(\w+)}", path)
        in_query = [each["name"] for each in described.get("parameters", ()) if each["in"] == "query"]
        parts = mixed(case.path_parameters, in_path, ODD_WORDS[1:], realism or 0.9)
        request = {
            "url": self.server.url
            + path.format_map({n: quote(str(parts.get(n)), "%", errors="replace") for n in in_path}),
            "params": mixed(case.query, in_query, ODD_WORDS, realism),
        }
        if path in FILES:
            request["data"] = scene.file(path)
        elif schema := described.get("requestBody", {}).get("content", {}).get("application/json"):
            model = self.document["components"]["schemas"][re.search(r"schemas/([^'\"]+)", str(schema))[1]]
            body = mixed(case.body, list(model["properties"]), ODD_VALUES, realism) if realism else case.body
            request["data"] = json.dumps(body, default=repr).encode()
            if realism == 0.9:
                request["data"] = Trees([request["data"]])(request["data"], luck)
        generated = case.as_transport_kwargs(base_url=self.server.url)
        request["headers"] = {"Content-Type": "application/json", **scene.headers(path)}
        if not realism:
            request |= {
                "headers": request["headers"] | dict(generated["headers"]),
                "cookies": generated["cookies"],
            }
        self.judge(operation, request)

    def judge(self, operation, request):
        try:
            with requests.Session() as session:
                session.trust_env = False  # no proxy
                answer = session.request(operation.method, **request, timeout=SLOWEST, allow_redirects=False)
        except (requests.Timeout, requests.ConnectionError) as error:
            status = type(error).__name__
        except (requests.RequestException, UnicodeError):
            return  # it cannot be put into HTTP at all
        else:
            status = answer.status_code
        self.statuses[status] += 1
        if isinstance(status, str) or status >= 500:
            self.finds.setdefault((operation.label, status), request)
        # Some requests use their scene up.
        if self.luck.random() < (
            0.3 if status in (200, 201, 204) and operation.method != "get" else 0.06
        ) or (
            status in (200, 204) and re.search("DELETE|delete|remove|token|new-link|forget", operation.label)
        ):
            self.scene = Scene(self.server, self.luck)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--examples", type=int, default=30, help="cases generated for each route")
    parser.add_argument("--only", default="", help="a pattern for routes, such as 'POST /api/pads'")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    log, total = Path(tempfile.mkdtemp(prefix="cardnight-fuzz-"), "server.log"), Counter()
    command = (sys.executable, "-m", "fuzz.every_route")
    # The bots wait, so that the processor goes to the requests.
    with log.open("w") as errors, Server(log.parent / "data", command, bot_pause=60, stderr=errors) as server:
        run = Run(server, options.examples, options.seed)
        operations = [each for each in run.operations() if re.search(options.only, each.label)]
        for operation in operations:
            run.fuzz(operation)
            total += run.statuses
            print(operation.label, dict(run.statuses.most_common()), flush=True)
    for (label, status), request in run.finds.items():
        print(f"{status} from {label}: {request!a:.700}")
    tracebacks = log.read_text(errors="replace").count("Traceback")
    print(f"{len(operations)} routes, {total.total():,} requests: {dict(total.most_common())}")
    print(f"{len(run.finds)} finds, and {tracebacks} tracebacks in {log}")
    sys.exit(bool(run.finds or tracebacks))


if __name__ == "__main__":
    main()

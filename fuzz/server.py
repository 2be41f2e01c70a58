"""Run schemathesis against a server of its own, on loopback: python -m fuzz.server [--examples 30]"""

import argparse
import json
import random
import re
import sys
import tempfile
from collections import Counter, defaultdict
from itertools import product
from pathlib import Path
from urllib.parse import quote, urlencode

import hypothesis
import requests
import schemathesis
from hypothesis.strategies import one_of
from schemathesis import GenerationMode

from fuzz.mutation import Trees
from fuzz.scene import FILES, Scene
from tests.serving import Server

SLOWEST = 30  # seconds for one answer
SCENES_TRIED = 40
# What breaks encoders and databases. Chance alone seldom puts one into a request that is otherwise sound.
WORST = ("a\ud800", "a\0", "9" * 5000, "²", -1, 2**63, 10**4299)


class Route:
    """One method and path, and what it has answered."""

    def __init__(self, server, document, operation, luck):
        self.server, self.operation, self.path, self.luck = server, operation, operation.path, luck
        described = document["paths"][self.path][operation.method]
        self.names = {
            "path": re.findall(r"{(\w+)}", self.path),
            "query": [each["name"] for each in described.get("parameters", ()) if each["in"] == "query"],
        }
        if model := re.search(r"schemas/([^'\"]+)", str(described.get("requestBody"))):
            self.names["body"] = list(document["components"]["schemas"][model[1]]["properties"])
        self.statuses, self.finds = Counter(), {}

    def scene(self, seed=None):
        return Scene(self.server, random.Random(self.luck.random() if seed is None else seed))

    def real_values(self, scene):
        return {place: scene.values(self.path, names) for place, names in self.names.items()}

    def sweep(self):
        """Find a scene in which the route succeeds. Then spoil each part of that request in turn."""

        def staged(seed):
            return (scene := self.scene(seed)), self.real_values(scene), scene.headers(self.path)

        seed = next((seed for seed in range(SCENES_TRIED) if self.send(*staged(seed))), 0)
        scene, real, headers = staged(seed)
        for place, names in self.names.items():
            for name, value in product(names, WORST):
                old = real[place].get(name)
                value = [value, *old[1:]] if isinstance(old, list) else value
                spoilt = real | {place: real[place] | {name: value}}
                if self.send(scene, spoilt, headers) and self.operation.method != "get":
                    scene, real, headers = staged(seed)

    def generate(self, examples):
        scene = self.scene()

        @hypothesis.seed(self.luck.random())
        @hypothesis.settings(
            max_examples=examples,
            deadline=None,
            database=None,
            phases=[hypothesis.Phase.generate],
            suppress_health_check=list(hypothesis.HealthCheck),
        )
        @hypothesis.given(
            one_of([self.operation.as_strategy(generation_mode=mode) for mode in GenerationMode])
        )
        def send_cases(case):
            nonlocal scene
            for realism in (0, 0.7, 1):
                succeeded = self.send(scene, *self.mixed(case, scene, realism))
                if (succeeded and self.operation.method != "get") or self.luck.random() < 0.1:
                    scene = self.scene()

        send_cases()

    def mixed(self, case, scene, realism):
        """`realism` is the chance that a generated value gives way to a real one. Ids are mostly real."""
        generated = {"path": case.path_parameters, "query": case.query, "body": case.body}
        values, headers = {}, scene.headers(self.path)
        for place, real in self.real_values(scene).items():
            chance = max(realism, 0.9 * (place == "path"))
            kept = {name: value for name, value in real.items() if self.luck.random() < chance}
            values[place] = (
                generated[place] | kept if isinstance(generated[place], dict) else kept or generated[place]
            )
        if realism == 1 and "body" in values:
            body = json.dumps(values["body"], default=repr).encode()
            values["body"] = json.loads(Trees([body])(body, self.luck))
        if not realism and self.luck.random() < 0.5:
            cookies = "; ".join(f"{name}={value}" for name, value in (case.cookies or {}).items())
            headers = {"Cookie": cookies, **{name: str(value) for name, value in case.headers.items()}}
        return values, headers

    def send(self, scene, values, headers):
        """Whether it succeeded."""
        parts = {
            name: quote(str(part), "%", errors="surrogatepass")
            for name, part in (values["path"] or {}).items()
        }
        request = {
            "url": self.server.url + self.path.format_map(defaultdict(str, parts)),
            "params": urlencode(values["query"] or {}, errors="surrogatepass"),
            "headers": {"Content-Type": "application/json", **headers},
        }
        if self.path in FILES:
            request["data"] = scene.file(self.path)
        elif "body" in values:
            request["data"] = json.dumps(values["body"], default=repr)
        try:
            with requests.Session() as session:
                session.trust_env = False  # no proxy
                answer = session.request(
                    self.operation.method, **request, timeout=SLOWEST, allow_redirects=False
                )
        except (requests.Timeout, requests.ConnectionError) as error:
            self.finds.setdefault(type(error).__name__, request)
            return False
        except (requests.exceptions.InvalidHeader, UnicodeError):  # HTTP cannot carry it
            return False
        self.statuses[answer.status_code] += 1
        if answer.status_code >= 500:
            self.finds.setdefault(answer.status_code, request)
        return answer.ok


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--examples", type=int, default=30, help="cases generated for each route")
    parser.add_argument("--only", default="", help="a pattern for routes, such as 'POST /api/pads'")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    log = Path(tempfile.mkdtemp(prefix="cardnight-fuzz-"), "server.log")
    command = (sys.executable, "-m", "fuzz.every_route")
    # The bots wait, so that the processor goes to the requests.
    with log.open("w") as errors, Server(log.parent / "data", command, bot_pause=60, stderr=errors) as server:
        document = server.http.get("/openapi.json").raise_for_status().json()
        operations = [each.ok() for each in schemathesis.openapi.from_dict(document).get_all_operations()]
        luck = random.Random(options.seed)
        routes = [
            Route(server, document, each, luck) for each in operations if re.search(options.only, each.label)
        ]
        for route in routes:
            route.sweep()
            route.generate(options.examples)
            print(route.operation.label, dict(route.statuses.most_common()), flush=True)
            for outcome, request in route.finds.items():
                print(f"  FOUND {outcome}: {request!a:.700}", flush=True)
    total = sum((route.statuses for route in routes), Counter())
    finds, tracebacks = sum(len(route.finds) for route in routes), log.read_bytes().count(b"Traceback")
    print(f"{len(routes)} routes, {total.total():,} requests: {dict(total.most_common())}")
    print("Never succeeded:", [route.operation.label for route in routes if min(route.statuses) >= 400])
    print(f"{finds} finds, and {tracebacks} tracebacks in {log}")
    sys.exit(bool(finds or tracebacks))


if __name__ == "__main__":
    main()

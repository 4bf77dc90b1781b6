"""The installed Firefox, by WebDriver BiDi. Playwright drives only its own build of it."""

import json
import re
import shutil
import subprocess
from contextlib import contextmanager
from itertools import count

from websockets.sync.client import connect

PROGRAM = shutil.which("firefox-esr") or shutil.which("firefox")
PATIENCE = 60  # in seconds
QUIET = {
    "app.normandy.enabled": False,
    "app.update.disabledForTesting": True,
    "browser.newtabpage.enabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "network.dns.disabled": True,
}


class Tab:
    def __init__(self, socket):
        self._socket, self._ids = socket, count(1)
        self.send("session.new", capabilities={})
        self.context = self.send("browsingContext.create", type="tab")["context"]

    def send(self, method, **params):
        asked = next(self._ids)
        self._socket.send(json.dumps({"id": asked, "method": method, "params": params}))
        while (answer := json.loads(self._socket.recv(PATIENCE))).get("id") != asked:
            pass
        assert answer["type"] == "success", answer
        return answer["result"]

    def open(self, url):
        self.send("browsingContext.navigate", context=self.context, url=url, wait="complete")

    def back(self):
        self.send("browsingContext.traverseHistory", context=self.context, delta=-1)

    def value(self, expression):
        """What an expression gives once the page shows its rows."""
        script = f"""(async () => {{
            while (!document.querySelector("article")) await new Promise((f) => setTimeout(f, 20));
            return JSON.stringify(({expression}) ?? null);
        }})()"""
        target = {"context": self.context}
        done = self.send("script.evaluate", expression=script, target=target, awaitPromise=True)
        assert done["type"] == "success", done
        return json.loads(done["result"]["value"])


@contextmanager
def opened(profile):
    settings = (f"user_pref({json.dumps(k)}, {json.dumps(v)});\n" for k, v in QUIET.items())
    (profile / "user.js").write_text("".join(settings))
    options = ["--headless", "--no-remote", "--profile", profile, "--remote-debugging-port", "0"]
    streams = {"stdout": subprocess.DEVNULL, "stderr": subprocess.PIPE}
    with subprocess.Popen([PROGRAM, *options], **streams, text=True) as process:
        try:
            said = (re.search(r"ws://\S+", line) for line in process.stderr)
            with connect(f"{next(filter(None, said))[0]}/session", proxy=None, max_size=None) as ws:
                yield Tab(ws)
        finally:
            process.terminate()

"""Debian's MediaWiki on loopback: apt-get install --no-install-recommends mediawiki php-cli php-sqlite3"""

import json
import os
import re
import secrets
import shutil
import subprocess
import time
from contextlib import contextmanager
from pathlib import Path

SOURCE = Path(os.environ.get("MW_INSTALL_PATH", "/usr/share/mediawiki"))
SETTINGS = """
$wgServer = 'http://127.0.0.1';
$wgExtraNamespaces = [ 828 => 'Module', 829 => 'Module_talk' ];
$wgCacheDirectory = __DIR__ . '/cache';
$wgUseInstantCommons = $wgPingback = false;
$wgJobRunRate = 0;
$wgDisableSearchUpdate = true;
$wgMaxArticleSize = 4096;
"""


def is_installed():
    return (SOURCE / "api.php").exists() and shutil.which("php") is not None


class MediaWiki:
    """An empty wiki on SQLite."""

    def __init__(self, folder, settings=""):
        self.folder = Path(folder).absolute()
        self.settings = self.folder / "LocalSettings.php"
        self._environment = {**os.environ, "MW_INSTALL_PATH": str(SOURCE), "MW_CONFIG_FILE": str(self.settings)}
        if not self.settings.exists():
            self.folder.mkdir(parents=True, exist_ok=True)
            places = f"--dbpath={self.folder}", f"--confpath={self.folder}", "--scriptpath="
            self.run("install.php", "--dbtype=sqlite", *places, f"--pass={secrets.token_hex()}", "Wikipedia", "Admin")
            self.settings.write_text(self.settings.read_text() + SETTINGS + settings)

    def run(self, script, *arguments, given=b""):
        command = ["php", SOURCE / "maintenance" / script, *arguments]
        done = subprocess.run(command, input=given, env=self._environment, capture_output=True)
        assert done.returncode == 0, (done.stdout + done.stderr).decode()

    def act(self, steps):
        """Each step is a day, an action of act.php, a title and perhaps a text or another title."""
        dated = [(f"{day}T12:00:00Z", *rest) for day, *rest in sorted(steps, key=lambda step: step[0])]
        self.run(Path(__file__).with_name("act.php"), given=json.dumps(dated).encode())

    @contextmanager
    def serving(self):
        """Gives the server's address."""
        log = self.folder / "server.log"
        command = ["php", "-d", "opcache.enable_cli=1", "-S", "127.0.0.1:0", "-t", SOURCE]
        with log.open("w") as output, subprocess.Popen(command, env=self._environment, stderr=output) as server:
            try:
                while not (started := re.search(r"\((http://127\.0\.0\.1:\d+)\) started", log.read_text())):
                    assert server.poll() is None, log.read_text()
                    time.sleep(0.05)
                yield started[1]
            finally:
                server.terminate()

"""Caddy as an HTTPS reverse proxy on loopback, with a self-signed certificate."""

import shutil
import subprocess
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.platforms.webkit.processes import started
from tests.support import debian
from tests.support.server_process import LOOPBACK

UNPACKED = Path(__file__).parents[3] / "build/caddy"
# With these settings it contacts nothing. Its proxying is left at the defaults, as in docs/manual/hosting.md.
CADDYFILE = """{{
    admin off
    auto_https off
    ocsp_stapling off
}}
https://:{port} {{
    bind {host}
    tls certificate.pem key.pem
    reverse_proxy {host}:{server_port}
}}
"""


def find():
    return shutil.which("caddy") or shutil.which("caddy", path=UNPACKED / "usr/bin")


def install():
    """Debian's package is only unpacked, since installing it would start a web server on port 80."""
    if find():
        return
    debian.update_lists("caddy")
    UNPACKED.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory() as folder:
        subprocess.run(["apt-get", "download", "caddy"], cwd=folder, check=True)
        subprocess.run(["dpkg-deb", "--extract", *Path(folder).glob("*.deb"), UNPACKED], check=True)


@contextmanager
def proxying(folder, port, server_port):
    """Yields the certificate."""
    assert find(), "No caddy was found. Run `make test-webkit`."
    request = (
        "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout key.pem -out certificate.pem"
    )
    names = ("-subj", "/CN=gamenight", "-addext", f"subjectAltName=IP:{LOOPBACK}")
    subprocess.run(["openssl", *request.split(), *names], cwd=folder, check=True, capture_output=True)
    (folder / "Caddyfile").write_text(CADDYFILE.format(host=LOOPBACK, port=port, server_port=server_port))
    with started([find(), "run"], folder, port, cwd=folder, env={"HOME": str(folder)}):
        yield folder / "certificate.pem"

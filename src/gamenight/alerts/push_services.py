"""Where alerts may go. A browser supplies the address, and could otherwise aim the server anywhere."""

import re
from dataclasses import dataclass
from ssl import SSLContext


@dataclass(frozen=True)
class PushServices:
    hosts: tuple[str, ...]  # `*` stands for one label of a name
    trust: SSLContext | bool = True  # True for the public certificate authorities

    def has(self, endpoint: str) -> bool:
        """The whole address is matched, so no URL parser can find another host in it."""
        hosts = "|".join(re.escape(host).replace(r"\*", "[a-z0-9-]+") for host in self.hosts)
        return re.fullmatch(rf"https://(?:{hosts})/[\w\-.~%:/?=&+]*", endpoint, re.ASCII) is not None


BROWSERS_OWN = PushServices(
    (
        "fcm.googleapis.com",  # Chrome, and most browsers on Android
        "jmt17.google.com",  # Chromium
        "updates.push.services.mozilla.com",
        "*.push.apple.com",
        "*.notify.windows.com",  # Edge
    )
)

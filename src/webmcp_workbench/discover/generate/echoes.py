"""What a search writes into the links of its results: its words, a session, or a token of its own."""

import re
from collections.abc import Collection
from urllib.parse import parse_qsl, unquote, urlsplit

from webmcp_workbench.discover.generate.pages import without_parameters

# A long piece of an address with a digit in it, after the piece that names it.
_TOKEN = re.compile(r"(?<=[/?&])([\w-]+[/=])((?=[\w-]*\d)[\w-]{12,})")


class Echoes:
    def __init__(self) -> None:
        self.parameters: set[str] = set()
        self._before_tokens: set[str] = set()

    def learn(self, word: str, urls: Collection[str]) -> None:
        """From what the links of one answer share."""
        if len(urls) < 2:
            return
        shared = set.intersection(*(set(parse_qsl(urlsplit(url).query)) for url in urls))
        # A link back to the results holds the word among other things.
        self.parameters |= {name for name, value in shared if value == word or f"={word}" in unquote(value)}
        tokens = set.intersection(*(set(_TOKEN.findall(url)) for url in urls))
        self._before_tokens |= {before for before, _ in tokens if re.search("(?i)search|quer|result", before)}

    def removed_from(self, url: str) -> str:
        plain = _TOKEN.sub(lambda found: found[1] if found[1] in self._before_tokens else found[0], url)
        return without_parameters(plain, lambda name, _: name in self.parameters)

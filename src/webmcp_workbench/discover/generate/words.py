"""Choosing words to search for from the site's own text."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import islice, zip_longest

from webmcp_workbench.discover.generate.markup import ancestors, is_furniture, tag_path, text_of
from webmcp_workbench.discover.generate.pages import Link, Page, document_key, is_headed
from webmcp_workbench.model.actions import action_of

NONSENSE = "zqxjvkqzwx"

_READ = 20_000

# Scripts without spaces are cut where the kind of character changes, which is mostly between words.
_WORD = re.compile(
    r"[\u30a1-\u30fc]{3,10}|[\u4e00-\u9fff]{2}|[\uac00-\ud7a3]{2,4}|[\u0e01-\u0e4e]{4}|[\u0900-\u0963\u0980-\u0dff]{4,}"
    r"|(?<![\w'’@./-])[^\W\d_\u0900-\u0eff\u3000-\ud7ff]{4,20}(?![\w'’@-]|[./]\w)"  # noqa: RUF001
)
# Words that search engines ignore, or that a site's software writes around its content.
_EMPTY_WORDS = """
about above after again against also always another anything around available because been before being below
between both cannot could does doing down during each either else even ever every everything first from
further have having here however into itself just last like made make many might more most much must never
next nothing often once only other others over please previous really same should since some something still
such than that their them themselves then there therefore these they thing things this those though through
together twice under until upon used using very want were what when where whether which while whose will with
within without would your yours yourself admin author built click comment comments content continue copyright
created edit edited found home hours loading login menu minutes modified opened page pages posted powered
published read reply reserved results rights search seconds skip title uncategorized updated view welcome
january february march april june july august september october november december aber auch dass diese dieser
eine einem einen einer nach nicht oder sich sind werden wird avec cette dans elle leur mais nous plus pour
sont vous como desde entre esta este para pero sobre
"""
_EMPTY = frozenset(_EMPTY_WORDS.split())


@lru_cache(maxsize=256)
def folded(text: str) -> str:
    """In lower case, without accents."""
    text = text.casefold()
    if text.isascii():
        return text
    return unicodedata.normalize("NFC", re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", text)))


def holds(text: str, words: str) -> bool:
    """Whether the text has every word, in some form."""
    return all(_stem(word) in folded(text) for word in folded(words).split())


def _stem(word: str) -> str:
    return re.sub(r"(?<=[a-z]{4})(ations?|ing|ies|ly|e[dsnr]?|[sy])$", "", word)


def words_in(text: str) -> list[str]:
    # A file's name or a wiki's title may have no spaces.
    if name := re.fullmatch(r"([\w-]{4,100})(\.\w{2,4})?", text):
        text = re.sub("[_-]", " ", name[1])
    found = dict.fromkeys(word.lower() for word in _WORD.findall(text[:_READ]))
    return [word for word in found if word not in _EMPTY]


def own_blocks(page: Page, pages: Sequence[Page]) -> list[str]:
    """The page's text, less what the site's template puts on several pages."""
    others = [set(other.blocks) for other in pages if other.text != page.text]
    most = max(2, len(others) // 2)
    return [block for block in page.blocks if sum(block in other for other in others) < most]


def common_words(pages: Sequence[Page]) -> list[str]:
    """Words that are likely to have several results. Sentences and titles take turns: a search may skip either."""
    blocks = {block for page in pages for block in own_blocks(page, pages)[:300]}
    titles = {text for page in pages for text in (page.title, *(link.label for link in page.links[:300]))}
    sentences = _by_count(block for block in blocks - titles if is_sentence(block))
    ranked = zip_longest(sentences, _by_count(titles), _by_count(blocks))
    found = dict.fromkeys(word for turn in ranked for word in turn if word)
    return [word for word in list(found)[:60] if _harmless(word)]


def item_words(pages: Sequence[Page]) -> list[str]:
    """Words of the titles that pages list as their content, such as products and topics. Shared ones come first."""
    lists: dict[str, dict[str, Link]] = defaultdict(dict)
    for link in (link for page in pages for link in page.links[:300]):
        if link.name and not action_of(link.url, link.name):
            lists[tag_path(link.node)].setdefault(title_in(link), link)
    scores: dict[str, float] = defaultdict(float)
    support: dict[str, tuple[int, int]] = defaultdict(lambda: (0, 0))
    for titled in (titled for titled in lists.values() if len(titled) > 1):
        link = next(iter(titled.values()))
        around = list(islice(ancestors(link.node), 3))
        pictured = any(len(part.css("img")) == 1 for part in around)
        aside = any(map(is_furniture, ancestors(link.node)))
        weight = (1 + 2 * is_headed(link) + pictured) / (1 + 9 * aside)
        for word, count in Counter(word for title in titled for word in words_in(title)).items():
            # One that every title has is a label, such as "Read more about".
            share = 1 if count == len(titled) > 3 else min(count, 3)
            scores[word] = max(scores[word], weight * (2 + share))
            if not aside and count < len(titled):
                support[word] = max(support[word], (len(titled), count))
    best = sorted(scores, key=lambda word: -scores[word])[:20]
    # The likeliest may all come from one short list, so the second is from the longest.
    longest = sorted(support, key=lambda word: support[word], reverse=True)
    return [word for word in dict.fromkeys([*best[:1], *longest[:1], *best[1:]]) if _harmless(word)]


def title_in(link: Link) -> str:
    """A link may be a whole card."""
    return text_of(*link.node.css("h2, h3, h4, h5, [class*=title], [class*=name]")[:1]) or link.name[:100]


def rare_words(page: Page, pages: Sequence[Page]) -> list[tuple[int, str]]:
    """Words that set the page apart, each after the number of other pages that have it. Body text comes first."""
    others = [folded(other.text[:_READ]) for other in pages if other.text != page.text]
    blocks = sorted(own_blocks(page, pages)[:200], key=lambda block: not is_sentence(block))
    scored: dict[str, tuple[int, bool, int]] = {}
    for block in blocks:
        for word in words_in(block):
            if word not in scored and len(scored) < 150:
                spread = sum(_stem(folded(word)) in other for other in others)
                doubt = holds(page.headings, word) + 2 * (not is_sentence(block))
                scored[word] = (spread + doubt, not word.isascii(), -min(len(word), 8))
    best = sorted(scored, key=lambda word: scored[word])[:8]
    return [(scored[word][0], word) for word in best if _harmless(word)]


def naming_words(pages: Sequence[Page]) -> dict[str, Page]:
    """For a search that knows only names: words of a link that head the page it leads to, and no other page."""
    read = {document_key(page.url): page for page in pages[1:]}
    links = [link for page in pages for link in page.links[:300] if document_key(link.url) in read]
    # Links in the text come before those of a menu.
    links.sort(key=lambda link: any(map(is_furniture, ancestors(link.node))))
    named = dict.fromkeys(
        (word, read[document_key(link.url)]) for link in links for word in words_in(link.label)
    )
    return {
        word: page
        for word, page in named
        if [other for other in pages if holds(other.headings, word)] == [page] and _harmless(word)
    }


def is_sentence(block: str) -> bool:
    ended = re.search(r"[.!?。।](\s|$)|。", block)
    return len(block) > 80 or (bool(ended) and (block.count(" ") > 3 or not block.isascii()))


def _by_count(texts: Iterable[str]) -> list[str]:
    counts = Counter(word for text in texts for word in words_in(text))
    return sorted(counts, key=lambda word: (-counts[word], -min(len(word), 7), word))


def _harmless(word: str) -> bool:
    """A site may put the word in a path, where "delete" would read as an action."""
    return action_of(f"/{word}") is None

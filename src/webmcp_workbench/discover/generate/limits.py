"""Limits of one run of ``webmcp generate``."""

MAX_SECONDS = 90
"""Seconds that generate looks for a search before it gives up."""

MAX_BETTERING_SECONDS = 30
"""Seconds that generate looks for a better search, once it has one that matches only titles or lacks links."""

MAX_REQUESTS = 200
"""Pages and searches that generate requests in one run, apart from what those pages load themselves."""

MAX_SAMPLED_PAGES = 24
"""Pages that generate reads to find the site's own words."""

MAX_AT_ONCE = 3
"""Requests that generate has open at a time."""

MAX_RETRY_SECONDS = 10
"""Seconds that generate waits when a site answers that it is being asked too often."""

MAX_RESPONSE_CHARACTERS = 4_000_000
"""Characters of one page or response that generate learns from."""

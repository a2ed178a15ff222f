"""A site's HTML. Each page is a shell that names its data; `js/src/entries/site.tsx` fills it."""

import json
from html import escape
from typing import Any

SHELL = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<link rel="icon" href="data:,">
<link rel="stylesheet" href="site.css">
<script type="module" src="site.js"></script>
<body class="tw-page" data-site="{about}"><noscript>This page needs JavaScript.</noscript></body>
</html>
"""


def shell(title: str, about: dict[str, Any]) -> str:
    return SHELL.format(title=escape(title), about=escape(json.dumps(about, ensure_ascii=False)))

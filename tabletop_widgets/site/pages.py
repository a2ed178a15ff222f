"""A site's HTML. Each page is a shell that names its data; `js/src/site/open_site.tsx` fills it."""

import json
from html import escape
from typing import Any

# A page from the browser's cache may be of an earlier build, whose assets have gone. So the check
# for that is in the page itself. A reload asks the host for the page again.
SHELL = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<link rel="icon" href="data:,">
<script>
if (performance.getEntriesByType("navigation")[0]?.type !== "reload")
  fetch("files.json", {{ cache: "no-cache" }})
    .then((response) => response.json())
    .then((latest) => latest.version === "{version}" || location.reload(), () => {{}});
</script>
<link rel="stylesheet" href="{style}">
<script type="module" src="{script}"></script>
<body class="tw-page" data-site="{about}"><noscript>This page needs JavaScript.</noscript></body>
</html>
"""


def shell(title: str, about: dict[str, Any]) -> str:
    return SHELL.format(
        title=escape(title),
        version=about["version"],
        style=about["paths"]["site.css"],
        script=about["paths"]["site_lesson.js" if "editions" in about else "site.js"],
        about=escape(json.dumps(about, ensure_ascii=False)),
    )

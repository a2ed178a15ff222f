// The entry of a static site's front page and its games.

import { openSite } from "../site/open_site";

await openSite();

// The entry of a static site's lessons.

import * as classViews from "../page/class_views";
import { openSite } from "../site/open_site";

await openSite(classViews);

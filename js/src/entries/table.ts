// The entry of a table's widget, which is also the lobby's and a room's.

import { TableWidget } from "../table/widget";
import { widget } from "../ui/widget";

export default widget(TableWidget);

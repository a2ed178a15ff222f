// The entry of the classroom widgets: an experiment, a question or a pool.

import { Block } from "../teaching/block";
import { widget } from "../ui/widget";

export default widget(Block);

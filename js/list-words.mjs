// Writes the templates of the page's own text, for Python to translate.

import { readdirSync, readFileSync, writeFileSync } from "node:fs";

const sources = readdirSync("src", { recursive: true }).filter((name) => /\.tsx?$/.test(name));
const templates = sources
  .flatMap((name) => [
    ...readFileSync(`src/${name}`, "utf8").matchAll(/\bt\(\s*("(?:\\.|[^"])*")/g),
  ])
  .map((found) => JSON.parse(found[1]));
const list = JSON.stringify([...new Set(templates)].sort(), null, 0).replaceAll('","', '",\n"');
writeFileSync("../tabletop_widgets/static/words.json", `${list}\n`);

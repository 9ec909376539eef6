// The crossword editor. Each part adds its own drawing and buttons to the page.

import "./candidates.js";
import "./check.js";
import "./clues.js";
import "./files.js";
import "./fill.js";
import "./links.js";
import "./scores.js";
import "./suggested-clues.js";

export { page } from "./page.js";

// The views, in the order of their tabs.

import { boards } from "./boards.js";
import { compare } from "./compare.js";
import { drill } from "./drill.js";
import { journal } from "./journal.js";
import { absurdle, play } from "./play.js";
import { review } from "./review.js";
import { solve } from "./solve.js";

/** @type {import("./core/view.js").Definition[]} */
export const VIEWS = [solve, play, review, journal, boards, absurdle, compare, drill];

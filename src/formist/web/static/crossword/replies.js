// The replies of this editor's routes. docs/reference/routes.md describes the fields.

/** @import { Place } from "../shared/dom.js" */
/** @import { EncodedFile, Ending, Fill, Scored } from "../shared/replies.js" */

/**
 * @typedef {{
 *   "crossword/open": {crossword: CrosswordDocument},
 *   "crossword/candidates": {count: number, alone: boolean, unlisted: boolean, candidates: Scored[]},
 *   "crossword/proofs": Proofs,
 *   "crossword/clues": {clues: Record<string, string[]>},
 *   "crossword/obstacles": {obstacles: Obstacle[]},
 *   "crossword/check": Review,
 *   "crossword/fill": Filled,
 *   "crossword/polish": Filled & {polishing: Polishing | null},
 *   "crossword/refill": Ending & {alternatives: Record<string, string>[]},
 *   "crossword/design": Ending & {designs: Design[], theme: string[], title: string, entries: Entry[]},
 *   "crossword/save": EncodedFile,
 * }} CrosswordReplies
 */

/**
 * @typedef {Fill & {words: number, clues: Record<string, string>, our_clues: string[]}} Design
 * @typedef {{word: string, spelling: string, clue: string}} Entry A word that a grid was designed around.
 * @typedef {{fillable: Scored[], dead: string[], status: string}} Proofs
 * @typedef {{slots: string[], reason: string}} Obstacle Slots that cannot be filled, and why.
 * @typedef {Ending & {fill: Fill | null, obstacles: Obstacle[]}} Filled
 * @typedef {{rows: string[], floor: number | null, mean: number, progress: number}
 *   & Record<"floor_proved" | "mean_proved", boolean>} Polishing
 * @typedef {{kind: string, slots: string[], message: string, cells: Place[]}} Finding
 * @typedef {Record<"words" | "blocks" | "threes", number>} Counts
 * @typedef {Counts & {style: string, caps: Counts | null, mean_score: number | null, findings: Finding[],
 *   scores: Record<string, number>}} Review
 * @typedef {Record<"title" | "author" | "copyright" | "notes", string>
 *   & Record<"rows" | "circles" | "bars_right" | "bars_below" | "given" | "our_clues", string[]>
 *   & Record<"clues" | "enumerations" | "rebus" | "shading", Record<string, string>>
 *   & {links: Record<string, string[]>, formatting: Record<string, import("./model.js").Run[]>}} CrosswordDocument
 */

export {};

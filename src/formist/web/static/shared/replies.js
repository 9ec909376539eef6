// The reply of each route. docs/reference/routes.md describes the fields.

/** @import { ClassroomReplies } from "../classroom/replies.js" */
/** @import { CrosswordReplies } from "../crossword/replies.js" */
/** @import { SolverReplies } from "../solver/replies.js" */
/** @import { SquaresReplies } from "../squares/replies.js" */

/**
 * @typedef {{
 *   lists: {list: string, words: number, kept: number, lowest: number, highest: number},
 *   "lists/layout": import("./word-table.js").Table,
 *   "lists/text": {text: string},
 *   "lists/look-up": {words: Scored[], count: number},
 *   "personal-lists/score": {name: string, created: boolean},
 *   "personal-lists/on-top": {on_top: string},
 *   "personal-lists/remove": {name: string, removed: string[]},
 * } & ClassroomReplies & CrosswordReplies & SolverReplies & SquaresReplies} Replies
 */

/**
 * @typedef {{name: string, data: string}} EncodedFile A file, with its bytes in base64.
 * @typedef {[word: string, score: number]} Scored
 * @typedef {{status: string, stop_reason: string}} Ending
 * @typedef {{rows: string[], score: number}} Fill
 */

export {};

// The replies of this editor's routes. docs/reference/routes.md describes the fields.

/** @import { CrosswordDocument } from "../crossword/replies.js" */
/** @import { Place } from "../shared/dom.js" */
/** @import { EncodedFile } from "../shared/replies.js" */

/**
 * @typedef {{
 *   "wordfind/make": WordFind & {heading: string},
 *   "wordfind/edit": WordFind & {text?: string, layout?: import("../shared/word-table.js").Layout},
 *   "wordfind/save": EncodedFile,
 *   "wordfind/copies": EncodedFile,
 *   "crisscross/make": {crisscross: CrissCross, heading: string},
 *   "crisscross/save": EncodedFile,
 *   "crisscross/copies": EncodedFile,
 * }} ClassroomReplies
 */

/**
 * @typedef {CrosswordDocument & {spellings: Record<string, string>, seed: number}} CrissCross
 * @typedef {{word: string, direction: string, cells: Place[]}} Match
 * @typedef {{kind: "missing" | "doubled" | "rude" | "banned" | "message", word: string, cells: Place[]}} Flaw
 * @typedef {{saved: string, problems: Flaw[], message_cells: Place[], folded?: boolean, mask?: string | null}} WordFind
 */

export {};

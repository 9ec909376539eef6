// The replies of this editor's routes. docs/reference/routes.md describes the fields.

/** @import { Place } from "../shared/dom.js" */
/** @import { EncodedFile, Fill } from "../shared/replies.js" */

/**
 * @typedef {{
 *   squares: {status: string, squares?: Fill[], count?: number, progress?: number},
 *   "squares/trace": {steps: Step[], lines: Place[][][], status: string},
 *   "squares/save": EncodedFile,
 * }} SquaresReplies
 */

/**
 * @typedef {{text: string, kind: string, placed: string[], prefix: string, words: string[], count: number}} Step
 */

export {};

// The replies of this editor's routes. docs/reference/routes.md describes the fields.

/** @import { Place } from "../shared/dom.js" */
/** @import { EncodedFile, Fill } from "../shared/replies.js" */

/**
 * @typedef {{
 *   squares: {status: string, squares?: Square[], count?: number, progress?: number, relaxed?: string[], rude?: number},
 *   "squares/rarer": {status: string, squares: Square[], min_score: number | null},
 *   "squares/race": {runs: Run[], remarks: string[], limit: number, timeout: number, done?: number, total?: number},
 *   "squares/trace": {steps: Step[], lines: Place[][][], status: string},
 *   "squares/save": EncodedFile,
 * }} SquaresReplies
 */

/**
 * @typedef {Fill & {marked?: Place[]}} Square A near miss has the places of its missing line.
 * @typedef {{strategy: string, node: string, finished: boolean} & Record<"seconds" | "found" | "nodes", number>} Run
 * @typedef {{text: string, kind: string, placed: string[], prefix: string, words: string[], count: number}} Step
 */

export {};

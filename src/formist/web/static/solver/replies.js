// The replies of this editor's routes. docs/reference/routes.md describes the fields.

/** @import { Match } from "../classroom/replies.js" */
/** @import { EncodedFile } from "../shared/replies.js" */

/**
 * @typedef {{
 *   "wordfind/solve": Solved,
 *   "wordfind/solution": EncodedFile,
 * }} SolverReplies
 */

/**
 * @typedef {{rows: string[], cells?: string[][], matches: Match[], count: number, absent: string[],
 *   notes?: string[]}} Solved
 */

export {};

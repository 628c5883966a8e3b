export const MAX_QUERY_LENGTH = 200

/** Replacing every lone space with itself too would cut a text into its words. */
const NOT_ONE_SPACE = /\s{2,}|[^\S ]/g

/**
 * Text and query are both folded here, because a database's idea of case depends on its locale.
 * A final sigma is the one letter whose lower case depends on its neighbours.
 */
export function foldForSearch(text: string): string {
  return text.toWellFormed().normalize('NFC').toLowerCase().replaceAll('ς', 'σ').replace(NOT_ONE_SPACE, ' ')
}

import { type Column, type SQL, sql } from 'drizzle-orm'
import { foldForSearch, MAX_QUERY_LENGTH } from '@/lib/domain/viewing/search'

/** For a `search_text` column. No character of the query is special. */
export function containsText(column: Column, query: string): SQL {
  const needle = foldForSearch(query.slice(0, MAX_QUERY_LENGTH)).trim()
  return sql`strpos(${column}, ${sql.param(needle, column)}) > 0`
}

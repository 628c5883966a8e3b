import { type Column, type SQL, sql } from 'drizzle-orm'
import { asStoredText } from '@/lib/values/scalars'
import { needlesOf } from '@/lib/viewing/search'

/** For a `search_text` column. No character of the query is special. */
export function containsText(column: Column, query: string): SQL {
  const found = needlesOf(query).map((needle) => sql`strpos(${column}, ${sql.param(needle, column)}) > 0`)
  return sql`(${sql.join(found, sql` or `)})`
}

/** For a column that is a list of `cleanText`. */
export function listHolds(column: Column, value: string): SQL {
  return sql`${asStoredText(value)} = any(${column})`
}

/** As one parameter, since a statement can have only so many. */
export function isAmongIds(column: Column | SQL, ids: Iterable<string>): SQL {
  return sql`${column} = any(string_to_array(${[...ids].join()}, ','))`
}

/** Likewise, for names as a column gave them. */
export function isAmongNames(column: Column, names: readonly string[]): SQL {
  return sql`(${column} in (select json_array_elements_text(${JSON.stringify(names)}::text::json))) is true`
}

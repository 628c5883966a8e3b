import { and, or, type SQL, sql } from 'drizzle-orm'
import { jobs } from '@/db/schema'
import { MIN_ID_SEARCH_LENGTH } from '@/lib/viewing/job-query'
import { foldForSearch, MAX_QUERY_LENGTH } from '@/lib/viewing/search-query'
import { containsText } from '../search'

function startsIdOrCommit(word: string): SQL | undefined {
  if (word.length < MIN_ID_SEARCH_LENGTH) return undefined
  const starts = [
    [jobs.git_commit, word],
    [jobs.id, word],
    [jobs.id, `job_${word}`],
  ] as const
  return or(...starts.map(([column, start]) => sql`starts_with(${column}, ${sql.param(start, jobs.name)})`))
}

/** Every word must start the id or the commit, or stand in the Job's search text. No character is special. */
export function jobMatchesSearch(search: string): SQL | undefined {
  const words = foldForSearch(search.slice(0, MAX_QUERY_LENGTH)).split(' ').filter(Boolean)
  return and(...words.map((word) => or(containsText(jobs.search_text, word), startsIdOrCommit(word))))
}

'use client'

import { Search } from 'lucide-react'
import { useQueryStates } from 'nuqs'
import type { ReactNode } from 'react'
import { useRead } from '@/app/_lib/use-read'
import { SearchedJobCard } from '@/components/search/searched-job'
import { Button } from '@/components/ui/button'
import { Card } from '@/components/ui/card'
import { EmptyState } from '@/components/ui/empty-state'
import { Notice } from '@/components/ui/notice'
import { PageHeader } from '@/components/ui/page-header'
import { read } from '@/lib/page-api/read'
import { countUnsearched, describeSearch } from '@/lib/results/search-words'
import { MAX_QUERY_LENGTH } from '@/lib/viewing/search-query'
import { searchParsers } from './search-params'

interface ResultsProps {
  q: string
  skip: number
  onSkip: (skip: number) => void
}

function Results({ q, skip, onSkip }: ResultsProps): ReactNode {
  const { data, failure } = useRead(read('search', { q, skip }), { pollMs: () => false, showsRefusal: true })
  if (!data && failure)
    return <Notice tone="warning">The search did not go through. {failure.message}</Notice>
  if (!data)
    return (
      <p role="status" className="text-muted">
        Searching…
      </p>
    )
  return (
    <>
      {data.complete ? (
        <p role="status" className="text-muted">
          {describeSearch(data)}
        </p>
      ) : (
        <Notice tone="warning">{describeSearch(data)}</Notice>
      )}
      {data.jobs.map((job) => (
        <SearchedJobCard key={job.id} job={job} q={q} />
      ))}
      {countUnsearched(data) > 0 && (
        <Button className="self-start" onClick={() => onSkip(data.skipped + data.searched)}>
          Search the older Jobs
        </Button>
      )}
    </>
  )
}

export function SearchClient(): ReactNode {
  const [{ q, skip }, setParams] = useQueryStates(searchParsers, { history: 'push', scroll: true })
  return (
    <>
      <PageHeader title="Search" />
      <div className="flex flex-col gap-3">
        <form
          role="search"
          className="flex gap-2"
          action={(form) => void setParams({ q: String(form.get('q')).trim(), skip: null })}
        >
          <input
            key={q}
            type="search"
            name="q"
            aria-label="Search every Job"
            placeholder="An error, a phrase, a Task’s name"
            defaultValue={q}
            maxLength={MAX_QUERY_LENGTH}
            autoFocus
            className="field w-full max-w-xl"
          />
          <Button type="submit" variant="primary">
            Search
          </Button>
        </form>
        {q.trim() ? (
          <Results key={`${skip} ${q}`} q={q} skip={skip} onSkip={(next) => void setParams({ skip: next })} />
        ) : (
          <Card>
            <EmptyState icon={Search} title="Search every Job">
              <p>
                Find text in transcripts, answers and feedback, and in each Task’s name, input, answer key and
                metadata.
              </p>
            </EmptyState>
          </Card>
        )}
      </div>
    </>
  )
}

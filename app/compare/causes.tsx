'use client'

import { useQueryStates } from 'nuqs'
import type { ReactNode } from 'react'
import { useRead } from '@/app/_lib/use-read'
import { CauseChangesTable } from '@/components/compare/cause-changes'
import { Card } from '@/components/ui/card'
import { read } from '@/lib/page-api/read'
import { type DifferencesProps, PairPicker } from './differences'
import { differenceParams } from './search-params'

export function Causes({ overview: { jobs, query }, version, choices, first }: DifferencesProps): ReactNode {
  const [params] = useQueryStates(differenceParams)
  const choiceOf = (pair?: string | null): typeof first => choices.find(({ key }) => key === pair) ?? first
  const pair = choiceOf(params.pair).key
  const { data } = useRead(read('causeChanges', { job_ids: jobs.map(({ id }) => id), query, pair }), {
    version,
  })
  // The last rows stay up while others are read, and must keep their own headings.
  const { candidate, baseline } = choiceOf(data?.pair ?? pair)
  return (
    <Card title="Causes that grew or shrank" actions={<PairPicker choices={choices} pair={pair} />}>
      {data ? (
        <CauseChangesTable changes={data} names={{ candidate, baseline: baseline ?? '' }} />
      ) : (
        <p className="px-4 py-8 text-center text-muted">Reading the failures…</p>
      )}
    </Card>
  )
}

import type { Metadata } from 'next'
import type { SearchParams } from 'nuqs/server'
import type { ReactNode } from 'react'
import { preload, Preloaded } from '@/app/_lib/preload'
import type { TrialDetail } from '@/lib/page-api/answers'
import { read } from '@/lib/page-api/read'
import { pageOf } from '@/lib/viewing/timeline'
import { TrialClient } from './client'
import { loadTrialParams, shownExecution, type TrialParams } from './search-params'

interface TrialPageProps {
  params: Promise<{ id: string }>
  searchParams: Promise<SearchParams>
}

export async function generateMetadata({ params }: TrialPageProps): Promise<Metadata> {
  const { trial } = await preload(read('trial', { trial_id: (await params).id }))
  return { title: `${trial.task} · ${trial.agent}` }
}

/** Only of an ended execution, since Back shows a page's props again and records are never read twice. */
async function preloadOpeningRecords(detail: TrialDetail, params: TrialParams): Promise<void> {
  const execution = shownExecution(detail, params)
  if (params.tab !== 'timeline' || !execution?.result) return
  const { execution_id, record_count } = execution
  const sequence = params.record ?? 1
  if (sequence < 1 || sequence > record_count) return
  await preload(
    read('records', { trial_id: detail.trial.id, execution_id, ...pageOf(sequence, record_count) }),
  )
}

export default async function TrialPage({ params, searchParams }: TrialPageProps): Promise<ReactNode> {
  const { id } = await params
  const detail = await preload(read('trial', { trial_id: id }))
  await preloadOpeningRecords(detail, await loadTrialParams(searchParams))
  return (
    <Preloaded>
      <TrialClient trialId={id} />
    </Preloaded>
  )
}

import type { Metadata } from 'next'
import type { SearchParams } from 'nuqs/server'
import { cache, type ReactNode } from 'react'
import { load } from '@/app/_lib/load'
import { readTrial } from '../read-trial'
import { TrialClient } from './client'
import { readOpeningRecords } from './read-opening-records'
import { loadTrialParams } from './search-params'

interface TrialPageProps {
  params: Promise<{ id: string }>
  searchParams: Promise<SearchParams>
}

const loadTrial = cache((id: string) => load((store) => readTrial(store, id)))

export async function generateMetadata({ params }: TrialPageProps): Promise<Metadata> {
  const { trial } = await loadTrial((await params).id)
  return { title: `${trial.task} · ${trial.agent}` }
}

export default async function TrialPage({ params, searchParams }: TrialPageProps): Promise<ReactNode> {
  const detail = await loadTrial((await params).id)
  const view = await loadTrialParams(searchParams)
  const records = await load((store) => readOpeningRecords(store, detail, view))
  return <TrialClient initial={detail} openingRecords={records} />
}

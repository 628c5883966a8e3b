import type { Metadata } from 'next'
import { cache, type ReactNode } from 'react'
import { load } from '@/app/_lib/load'
import { readTrial } from '../read-trial'
import { TrialClient } from './client'

interface TrialPageProps {
  params: Promise<{ id: string }>
}

const loadTrial = cache((id: string) => load((store) => readTrial(store, id)))

export async function generateMetadata({ params }: TrialPageProps): Promise<Metadata> {
  const { trial } = await loadTrial((await params).id)
  return { title: `${trial.task} · ${trial.agent}` }
}

export default async function TrialPage({ params }: TrialPageProps): Promise<ReactNode> {
  return <TrialClient initial={await loadTrial((await params).id)} />
}

import type { Metadata } from 'next'
import { cache, type ReactNode } from 'react'
import { load } from '@/app/_lib/load'
import { getTrial } from '@/lib/store/trials/get-trial'
import { cutTrial } from '../cut-trial'
import { TrialClient } from './client'

interface TrialPageProps {
  params: Promise<{ id: string }>
}

const loadTrial = cache((id: string) => load(async (store) => cutTrial(await getTrial(store, id))))

export async function generateMetadata({ params }: TrialPageProps): Promise<Metadata> {
  const { trial } = await loadTrial((await params).id)
  return { title: `${trial.task} · ${trial.agent}` }
}

export default async function TrialPage({ params }: TrialPageProps): Promise<ReactNode> {
  return <TrialClient initial={await loadTrial((await params).id)} />
}

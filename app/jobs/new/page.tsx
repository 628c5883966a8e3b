import type { Metadata } from 'next'
import type { ReactNode } from 'react'
import { load } from '@/app/_lib/load'
import { sharedServices } from '@/lib/server/services'
import { NewJobClient } from './client'

export const metadata: Metadata = { title: 'New Job' }

export default async function NewJobPage(): Promise<ReactNode> {
  return <NewJobClient evals={await load(() => sharedServices().launcher.listEvals())} />
}

import type { Metadata } from 'next'
import type { ReactNode } from 'react'
import { load } from '@/app/_lib/load'
import { listWorkers } from '@/lib/store/queue/workers'
import { WorkersClient } from './client'

export const metadata: Metadata = { title: 'Workers' }

export default async function WorkersPage(): Promise<ReactNode> {
  return <WorkersClient first={await load(listWorkers)} />
}

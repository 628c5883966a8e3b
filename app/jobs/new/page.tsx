import type { Metadata } from 'next'
import type { ReactNode } from 'react'
import { preload, Preloaded } from '@/app/_lib/preload'
import { read } from '@/lib/page-api/read'
import { NewJobClient } from './client'

export const metadata: Metadata = { title: 'New Job' }

export default async function NewJobPage(): Promise<ReactNode> {
  await preload(read('evals', {}))
  return (
    <Preloaded>
      <NewJobClient />
    </Preloaded>
  )
}

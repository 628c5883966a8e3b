import type { Metadata } from 'next'
import type { ReactNode } from 'react'
import { preload, Preloaded } from '@/app/_lib/preload'
import { read } from '@/lib/page-api/read'
import { QueueClient } from './client'

export const metadata: Metadata = { title: 'Reviews' }

export default async function QueuePage(): Promise<ReactNode> {
  await preload(read('reviewQueue', {}))
  return (
    <Preloaded>
      <QueueClient />
    </Preloaded>
  )
}

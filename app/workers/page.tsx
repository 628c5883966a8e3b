import type { Metadata } from 'next'
import type { ReactNode } from 'react'
import { preload, Preloaded } from '@/app/_lib/preload'
import { read } from '@/lib/page-api/read'
import { WorkersClient } from './client'

export const metadata: Metadata = { title: 'Workers' }

export default async function WorkersPage(): Promise<ReactNode> {
  await preload(read('workers', {}))
  return (
    <Preloaded>
      <WorkersClient />
    </Preloaded>
  )
}

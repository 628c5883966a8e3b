import type { Metadata } from 'next'
import { notFound } from 'next/navigation'
import type { SearchParams } from 'nuqs/server'
import type { ReactNode } from 'react'
import { preload, Preloaded } from '@/app/_lib/preload'
import { read } from '@/lib/page-api/read'
import { SideBySide } from './client'
import { loadSideBySideParams } from './search-params'

export const metadata: Metadata = { title: 'Two Trials side by side' }

export default async function SideBySidePage({
  searchParams,
}: {
  searchParams: Promise<SearchParams>
}): Promise<ReactNode> {
  const { left, right } = await loadSideBySideParams(searchParams)
  if (!left || !right) notFound()
  for (const trial_id of [left, right]) await preload(read('alignedTrial', { trial_id }))
  return (
    <Preloaded>
      <SideBySide key={`${left} ${right}`} left={left} right={right} />
    </Preloaded>
  )
}

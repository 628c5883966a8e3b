import type { Metadata } from 'next'
import { notFound } from 'next/navigation'
import type { SearchParams } from 'nuqs/server'
import type { ReactNode } from 'react'
import { load } from '@/app/_lib/load'
import { getAlignedTrial } from '@/lib/store/compare/get-aligned-trial'
import { SideBySide } from './client'
import { loadSideBySideParams } from './search-params'

export const metadata: Metadata = { title: 'Two Trials side by side' }

export default async function SideBySidePage({
  searchParams,
}: {
  searchParams: Promise<SearchParams>
}): Promise<ReactNode> {
  const ids = await loadSideBySideParams(searchParams)
  if (!ids.left || !ids.right) notFound()
  const left = await load((store) => getAlignedTrial(store, ids.left))
  const right = await load((store) => getAlignedTrial(store, ids.right))
  return <SideBySide key={`${left.trial.id} ${right.trial.id}`} left={left} right={right} />
}

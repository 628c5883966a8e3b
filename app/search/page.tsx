import type { Metadata } from 'next'
import type { ReactNode } from 'react'
import { load } from '@/app/_lib/load'
import { SearchClient } from './client'

export const metadata: Metadata = { title: 'Search' }

/** A search may take seconds, so the page is drawn first, once its reader has been let in. */
export default async function SearchPage(): Promise<ReactNode> {
  await load(async () => {})
  return <SearchClient />
}

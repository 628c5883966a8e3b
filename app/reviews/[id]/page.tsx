import type { Metadata } from 'next'
import type { ReactNode } from 'react'
import { currentReviewer } from '@/app/_lib/authorize'
import { load } from '@/app/_lib/load'
import { GradingClient } from './client'
import { NamePrompt } from './name-prompts'

export const metadata: Metadata = { title: 'Grading' }

/** It claims nothing, since a link may be fetched ahead. The browser claims once the page is open. */
export default async function GradingPage(): Promise<ReactNode> {
  await load(async () => {}, 'reviewer')
  const reviewer = await currentReviewer()
  return reviewer ? <GradingClient key={reviewer} reviewer={reviewer} /> : <NamePrompt />
}

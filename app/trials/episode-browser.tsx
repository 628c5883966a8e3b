'use client'

import type { ReactNode } from 'react'
import { EpisodeTimeline } from './episode-timeline'

interface EpisodeBrowserProps {
  trialId: string
  executionId: number
  recordCount: number
  focused: number | null
  onFocus: (sequence: number) => void
  /** More controls for the toolbar. */
  children?: ReactNode
}

/** A timeline with the means to move through it. */
export function EpisodeBrowser({ children, ...timeline }: EpisodeBrowserProps): ReactNode {
  return (
    <>
      {children && <div className="flex justify-end border-b px-3 py-1.5">{children}</div>}
      <EpisodeTimeline {...timeline} />
    </>
  )
}

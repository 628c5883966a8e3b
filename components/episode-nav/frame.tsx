'use client'

import clsx from 'clsx'
import type { CSSProperties, ReactNode } from 'react'
import { useStickyHeight } from './use-height'

const TOP_BAR_PX = 48

interface EpisodeFrameProps {
  toolbar: ReactNode
  /** What came of the last key or click, where the timeline does not show it. */
  notice: string | null
  outline: ReactNode
  isOutlineOpen: boolean
  /** Is told how much of the window the bars cover. */
  children: (coveredPx: number) => ReactNode
}

/** Keeps the toolbar and the outline in view, under the page's own bars, while the timeline scrolls. */
export function EpisodeFrame({
  toolbar,
  notice,
  outline,
  isOutlineOpen,
  children,
}: EpisodeFrameProps): ReactNode {
  const top = TOP_BAR_PX + useStickyHeight('[data-page-header]')
  const covered = top + useStickyHeight('[data-episode-toolbar]')
  return (
    <div style={{ '--covered': `${covered}px` } as CSSProperties}>
      <div data-episode-toolbar style={{ top }} className="sticky z-10 border-b bg-surface">
        {toolbar}
        <p
          aria-live="polite"
          className="absolute top-full right-2 mt-2 rounded-md bg-ink px-2.5 py-1 text-xs text-page shadow-lg empty:p-0"
        >
          {notice}
        </p>
      </div>
      <div className="md:flex">
        {outline && (
          <div
            className={clsx(
              'shrink-0 bg-surface md:w-48 xl:w-64 md:rounded-bl-lg md:border-r',
              isOutlineOpen
                ? 'top-(--covered) max-md:sticky max-md:z-5 max-md:border-b max-md:shadow-lg'
                : 'max-md:hidden',
            )}
          >
            <div className="top-(--covered) max-h-64 md:sticky md:max-h-[calc(100dvh-var(--covered)-3rem)]">
              {outline}
            </div>
          </div>
        )}
        {children(covered)}
      </div>
    </div>
  )
}

import clsx from 'clsx'
import type { ReactNode } from 'react'
import type { AgentResult } from '@/lib/results/schemas/result'

interface IntervalBarProps {
  result: Pick<AgentResult, 'score' | 'interval' | 'score_range'>
  className?: string
}

/** The score as a tick within its 95% interval, on the whole range. The figures always stand beside it. */
export function IntervalBar({
  result: {
    score,
    interval,
    score_range: [min, max],
  },
  className,
}: IntervalBarProps): ReactNode {
  const percent = (value: number): number => ((value - min) / (max - min)) * 100
  return (
    <span aria-hidden className={clsx('relative block h-1.5 shrink-0 rounded-full bg-line', className)}>
      {score !== null && interval && (
        <>
          <span
            className="absolute inset-y-0 rounded-full bg-accent/35"
            style={{ left: `${percent(interval[0])}%`, right: `${100 - percent(interval[1])}%` }}
          />
          <span
            className="absolute top-1/2 h-3 w-0.75 -translate-1/2 rounded-full bg-accent"
            style={{ left: `${percent(score)}%` }}
          />
        </>
      )}
    </span>
  )
}

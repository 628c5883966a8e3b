import clsx from 'clsx'
import type { ReactNode } from 'react'
import { millisecondsBetween, type Phase, type Receipt, sumOfPhases } from '@/lib/domain/trial/execution'
import { groupBy } from '@/lib/results/group'
import { formatDuration } from '@/lib/values/format'

const PHASE_LABELS: Record<Phase['name'], string> = {
  environment_setup: 'Environment setup',
  agent_setup: 'Agent setup',
  agent_execution: 'Agent at work',
  artifact_collection: 'Collecting files',
  scoring: 'Scoring',
  cleanup: 'Cleanup',
}

function Total({ label, ms, first }: { label: string; ms: number; first?: boolean }): ReactNode {
  return (
    <li className={clsx('col-span-3 flex justify-between font-medium', first && 'mt-1 border-t pt-1.5')}>
      {label} <span className="figure">{formatDuration(ms)}</span>
    </li>
  )
}

/** Each phase where it fell on the wall clock, so that gaps and overlaps show. One that paused is still one row. */
export function Phases({ phases, recording_ms = 0 }: Pick<Receipt, 'phases' | 'recording_ms'>): ReactNode {
  const start = Math.min(...phases.map(({ started_at }) => Date.parse(started_at)))
  const end = Math.max(...phases.map(({ completed_at }) => Date.parse(completed_at)))
  const share = (ms: number): string => `${(ms / Math.max(end - start, 1)) * 100}%`
  return (
    <ul className="grid grid-cols-[auto_1fr_auto] items-center gap-x-3 gap-y-1 text-xs">
      {[...groupBy(phases, ({ name }) => name)].map(([name, stretches]) => (
        <li key={name} className="col-span-3 grid grid-cols-subgrid items-center">
          {PHASE_LABELS[name]}
          <span aria-hidden className="grid h-1.5 rounded-full bg-sunken pr-0.5">
            {stretches.map(({ started_at, completed_at }, index) => (
              <span
                key={index}
                className={clsx(
                  'col-start-1 row-start-1 min-w-0.5 rounded-full',
                  name === 'agent_execution' ? 'bg-accent' : 'bg-muted',
                )}
                style={{
                  marginLeft: share(Date.parse(started_at) - start),
                  width: share(millisecondsBetween(started_at, completed_at)),
                }}
              />
            ))}
          </span>
          <span className="figure text-muted">{formatDuration(sumOfPhases(stretches))}</span>
        </li>
      ))}
      <Total label="Start to finish" ms={end - start} first />
      {formatDuration(sumOfPhases(phases)) !== formatDuration(end - start) && (
        <Total label="Phases added up" ms={sumOfPhases(phases)} />
      )}
      {recording_ms > 0 && (
        <li className="col-span-3 flex justify-between text-muted">
          Of that, recording (left out of latency){' '}
          <span className="figure">{formatDuration(recording_ms)}</span>
        </li>
      )}
    </ul>
  )
}

import clsx from 'clsx'
import { TriangleAlert } from 'lucide-react'
import type { ReactNode } from 'react'
import { Link } from '@/components/ui/link'
import { TaskName } from '@/components/ui/task-name'
import type { Reading } from '@/lib/results/agreement/wording'
import type { TrialName } from '@/lib/results/schemas/reviews'
import { formatCount } from '@/lib/values/format'
import { trialHref } from '../links'

export function AgreementRow({ label, children }: { label: string; children: ReactNode }): ReactNode {
  return (
    <section
      aria-label={label}
      className="grid grid-cols-1 items-start gap-x-8 gap-y-3 border-t px-4 py-3 lg:grid-cols-[minmax(0,2fr)_15rem_minmax(0,3fr)]"
    >
      {children}
    </section>
  )
}

/** A figure that means little is drawn quietly, and the caution stands where its meaning would. */
export function Coefficient({ name, reading }: { name: string; reading: Reading }): ReactNode {
  const { figure, interval, words, isDoubtful } = reading
  return (
    <p className="flex flex-wrap items-baseline gap-x-3">
      <span className="text-muted">
        {name}{' '}
        <span className={clsx('text-lg tabular-nums', !isDoubtful && 'font-semibold text-ink')}>
          {figure}
        </span>{' '}
        {interval && (
          <span className="text-xs tabular-nums" title="95% interval">
            ({interval})
          </span>
        )}
      </span>
      <span className={isDoubtful ? 'text-warn' : 'font-medium'}>
        {isDoubtful && <TriangleAlert className="mr-1 mb-0.5 inline size-3.5" />}
        {words}
      </span>
    </p>
  )
}

interface DisagreementsProps<Trial> {
  title?: string
  /** What to say when there are none. */
  none?: string
  trials: Trial[]
  total: number
  /** Of each Task's input, by its name. */
  starts: Map<string, string>
  /** What each side gave. */
  children: (trial: Trial) => ReactNode
  actionOf?: (trial: Trial) => ReactNode
}

export function Disagreements<Trial extends TrialName>({
  title = 'Where they disagree',
  none = 'They disagree on no Trial.',
  trials,
  total,
  starts,
  children,
  actionOf,
}: DisagreementsProps<Trial>): ReactNode {
  if (total === 0) return <p className="text-xs text-muted">{none}</p>
  return (
    <div className="text-xs">
      <p className="pb-1 font-medium text-muted">
        {title}
        {total > trials.length && ` (${trials.length} of the ${formatCount(total)} are listed)`}
      </p>
      <ul className="max-h-72 overflow-y-auto">
        {trials.map((trial) => (
          <li key={trial.id} className="flex items-baseline gap-4 border-t">
            <Link
              href={trialHref(trial, {})}
              className="flex min-w-0 flex-1 flex-wrap justify-between gap-x-4 py-1 hover:bg-sunken/60"
            >
              <span className="flex min-w-48 flex-1 gap-2">
                <TaskName name={trial.task} start={starts.get(trial.task)} />{' '}
                <span className="max-w-40 shrink-0 truncate">{trial.agent}</span>
              </span>
              <span className="wrap-anywhere tabular-nums">{children(trial)}</span>
            </Link>
            {actionOf?.(trial)}
          </li>
        ))}
      </ul>
    </div>
  )
}

import { CircleCheck, CircleDot } from 'lucide-react'
import type { ReactNode } from 'react'
import type { BrowsedCauses, JobSummary } from '@/lib/page-api/answers'
import type { Habit } from '@/lib/results/causes/cause'
import { HABIT_LABELS } from '@/lib/results/causes/habits'
import { formatShare, MEASURED_NOTE } from '@/lib/results/causes/words'
import { countOf, formatCount } from '@/lib/values/format'
import { EmptyState } from '../ui/empty-state'
import { Link } from '../ui/link'
import { Table } from '../ui/table'
import { TaskName } from '../ui/task-name'
import { AgentCounts } from './agent-counts'
import { CauseIcon, SuspectNote } from './cause-icon'
import { CountCells } from './count-cells'
import { trialHref, trialsHref } from './links'

interface CausesProps {
  job: JobSummary
  causes: BrowsedCauses
}

function CauseRow({
  job,
  cause,
  most,
}: {
  job: JobSummary
  cause: BrowsedCauses['items'][number]
  most: number
}): ReactNode {
  const { id, label, suspect, count, tasks, by_agent, examples } = cause
  const { agents } = job.totals
  return (
    <tr className="align-top">
      <th scope="row" className="w-full max-w-0 font-normal max-sm:max-w-none max-sm:basis-full!">
        <div className="flex items-baseline gap-1.5">
          <span className="translate-y-0.5">
            <CauseIcon cause={cause} />
          </span>
          <p className="min-w-0 wrap-anywhere">
            <Link href={trialsHref(job.id, { cause: id })} scroll={false} className="link mr-1 font-medium">
              {label}
            </Link>{' '}
            {suspect && <SuspectNote />}
          </p>
        </div>
        <ul aria-label="Examples" className="mt-0.5 pl-5 text-xs text-muted">
          {examples.map(({ text, count: times, trial_id }) => (
            <li key={trial_id}>
              <Link
                href={trialHref({ id: trial_id }, { cause: id })}
                title={text}
                className="block truncate py-1 hover:text-ink hover:underline"
              >
                <span className="inline-block min-w-16 tabular-nums">{countOf(times, 'Trial')}</span> {text}
              </Link>
            </li>
          ))}
        </ul>
      </th>
      <CountCells
        count={count}
        max={most}
        color={suspect ? 'var(--color-warn)' : 'var(--color-bad)'}
        barClassName="mt-1.25"
      />
      <td data-label="Tasks" className="figure">
        {formatCount(tasks)}
      </td>
      {agents.length > 1 && (
        <td data-label="By Agent" className="text-xs sm:min-w-64">
          <AgentCounts job={job} filter={{ cause: id }} counts={by_agent} />
        </td>
      )}
    </tr>
  )
}

function Habits({ habits }: { habits: Habit[] }): ReactNode {
  if (habits.length === 0) return null
  return (
    <div className="border-t">
      <Table label="Habits" className="folding">
        <thead>
          <tr>
            <th className="w-full">Habit</th>
            <th className="figure">Of the failures</th>
            <th className="figure">Of the passes</th>
          </tr>
        </thead>
        <tbody>
          {habits.map(({ habit, failures, passes }) => (
            <tr key={habit}>
              <th scope="row" className="font-normal">
                {HABIT_LABELS[habit]}
              </th>
              <td data-label="Of the failures" className="figure">
                {formatShare(failures)}
              </td>
              <td data-label="Of the passes" className="figure">
                {formatShare(passes)}
              </td>
            </tr>
          ))}
        </tbody>
      </Table>
    </div>
  )
}

function FailedAlike({ job, causes: { failed_alike } }: CausesProps): ReactNode {
  const { items, total } = failed_alike
  if (total === 0) return null
  return (
    <section aria-label="Tasks that always fail alike" className="border-t px-4 py-2.5">
      <h3 className="font-medium">Every Trial of {countOf(total, 'Task')} fails in the same way</h3>
      <p className="text-xs text-muted">
        Such a Task is hard, or it is broken.{total > items.length && ` These are the first ${items.length}.`}
      </p>
      <ul className="mt-1">
        {items.map(({ task, task_start, trials, label }) => (
          <li key={task}>
            <Link
              href={trialsHref(job.id, { task })}
              scroll={false}
              className="-mx-2 grid gap-x-6 rounded-md px-2 py-1 hover:bg-sunken sm:grid-cols-2"
            >
              <TaskName name={task} start={task_start} />{' '}
              <span className="truncate">
                <span className="mr-1 text-muted tabular-nums">{countOf(trials, 'Trial')}</span> {label}
              </span>
            </Link>
          </li>
        ))}
      </ul>
    </section>
  )
}

export function Causes({ job, causes, habits }: CausesProps & { habits: Habit[] }): ReactNode {
  const hasMeasured = job.totals.agents.some(({ verdicts }) => verdicts.measured)
  if (causes.total === 0) {
    return (
      <EmptyState icon={hasMeasured ? CircleDot : CircleCheck} title="No Trial failed or broke">
        <p>Failures are grouped here by what their Verifiers and errors say.</p>
        {hasMeasured && <p>{MEASURED_NOTE}</p>}
      </EmptyState>
    )
  }
  const most = causes.items[0]?.count ?? 1
  return (
    <>
      <Table label="Causes" className="folding">
        <thead>
          <tr>
            <th>Cause, with its commonest examples</th>
            <th colSpan={2} className="figure">
              Trials
            </th>
            <th className="figure">Tasks</th>
            {job.totals.agents.length > 1 && <th>By Agent</th>}
          </tr>
        </thead>
        <tbody>
          {causes.items.map((cause) => (
            <CauseRow key={cause.id} job={job} cause={cause} most={most} />
          ))}
        </tbody>
      </Table>
      {hasMeasured && <p className="border-t px-4 py-2 text-xs text-muted">{MEASURED_NOTE}</p>}
      <FailedAlike job={job} causes={causes} />
      <Habits habits={habits} />
    </>
  )
}

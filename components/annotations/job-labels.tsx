import { Tag as TagIcon } from 'lucide-react'
import type { ReactNode } from 'react'
import type { BrowsedAnnotations, JobSummary } from '@/lib/page-api/answers'
import type { LabelCount } from '@/lib/results/schemas/annotations'
import { countOf, markSimulated, oneLine } from '@/lib/values/format'
import { describeMissingResults, describeModelShare } from '@/lib/results/label-words'
import { AgentCounts } from '../job/agent-counts'
import { CountCells } from '../job/count-cells'
import { trialsHref } from '../job/links'
import { EmptyState } from '../ui/empty-state'
import { Link } from '../ui/link'
import { Notice } from '../ui/notice'
import { Table } from '../ui/table'

const LISTED_NOTE_LENGTH = 400

interface JobLabelsProps {
  job: JobSummary
  annotations: BrowsedAnnotations
  /** What can be done with a label. */
  actionsOf: (label: LabelCount) => ReactNode
  noteActionsOf?: (note: BrowsedAnnotations['items'][number]) => ReactNode
}

function LabelRow({ job, label, annotations, actionsOf }: JobLabelsProps & { label: LabelCount }): ReactNode {
  const { name, count } = label
  const { agents } = job.totals
  return (
    <tr>
      <th scope="row" className="w-full font-normal wrap-anywhere max-sm:basis-full! sm:min-w-56">
        <Link href={trialsHref(job.id, { label: name })} scroll={false} className="link mr-2 font-medium">
          {name}
        </Link>{' '}
        <span className="text-xs text-muted">{describeModelShare(label)}</span>
      </th>
      <CountCells count={count} max={annotations.labels[0]!.count || 1} />
      {agents.length > 1 && (
        <td data-label="By Agent" className="text-xs sm:min-w-64">
          <AgentCounts job={job} filter={{ label: name }} counts={label.agents} />
        </td>
      )}
      <td className="py-1! whitespace-nowrap">{actionsOf(label)}</td>
    </tr>
  )
}

function Notes({ job, annotations: { items, labels }, noteActionsOf }: JobLabelsProps): ReactNode {
  const hasAgents = job.totals.agents.length > 1
  return (
    <div className={labels.length > 0 ? 'border-t' : undefined}>
      <Table label="Notes" className="folding">
        <thead>
          <tr>
            <th className="w-full">Note</th>
            <th>Task</th>
            {hasAgents && <th>Agent</th>}
            <th>By</th>
            {noteActionsOf && <td />}
          </tr>
        </thead>
        <tbody>
          {items.map((note) => {
            const { trial, trial_count, text, by, sequence, execution_id } = note
            const execution = execution_id === null ? '' : `&execution=${execution_id}`
            const place = sequence === null ? '' : `?record=${sequence}${execution}`
            const agent = job.totals.agents.find(({ name }) => name === trial.agent)
            return (
              <tr key={text} className="align-baseline">
                <th scope="row" className="font-normal wrap-anywhere max-sm:basis-full!">
                  <Link href={`/trials/${trial.id}${place}`} className="hover:text-accent hover:underline">
                    {oneLine(text, LISTED_NOTE_LENGTH)}
                  </Link>
                </th>
                <td data-label="Task" className="max-w-64 truncate">
                  {trial.task}
                  {sequence !== null && <span className="text-muted">, record {sequence}</span>}
                  {trial_count > 1 && (
                    <span className="block text-xs text-muted">
                      and {countOf(trial_count - 1, 'more Trial')}
                    </span>
                  )}
                </td>
                {hasAgents && (
                  <td data-label="Agent" className="max-w-56 truncate">
                    {markSimulated(trial.agent, agent?.simulated)}
                  </td>
                )}
                <td data-label="By" className="max-w-40 truncate">
                  {by.join(', ')}
                </td>
                {noteActionsOf && <td className="py-1!">{noteActionsOf(note)}</td>}
              </tr>
            )
          })}
        </tbody>
      </Table>
    </div>
  )
}

export function JobLabels(props: JobLabelsProps): ReactNode {
  const { job, annotations } = props
  const { labels, total, missing_results } = annotations
  if (labels.length + total + missing_results.length === 0) {
    return (
      <EmptyState icon={TagIcon} title="No labels or notes yet">
        <p>
          Open a Trial, and press <kbd>a</kbd> to add a label or <kbd>m</kbd> to make a note. Under Trials,
          you can label all that match a filter. They are counted here, and never move a score.
        </p>
      </EmptyState>
    )
  }
  return (
    <>
      {missing_results.length > 0 && (
        <div className="p-3">
          <Notice tone="warning">
            {missing_results.map((each) => (
              <p key={each.verifier}>{describeMissingResults(each)}</p>
            ))}
          </Notice>
        </div>
      )}
      {labels.length > 0 && (
        <Table label="Labels" className="folding">
          <thead>
            <tr>
              <th>Label</th>
              <td className="max-sm:hidden" />
              <th className="figure">Trials</th>
              {job.totals.agents.length > 1 && <th>By Agent</th>}
              <td />
            </tr>
          </thead>
          <tbody>
            {labels.map((label) => (
              <LabelRow key={label.name} label={label} {...props} />
            ))}
          </tbody>
        </Table>
      )}
      {total > 0 && <Notes {...props} />}
    </>
  )
}

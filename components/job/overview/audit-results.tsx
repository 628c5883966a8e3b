import type { ReactNode } from 'react'
import type { AgentAudit, AuditMean, AuditSummary } from '@/lib/results/audit-summary'
import { countOf, formatCount, formatInterval, formatMean, UNKNOWN } from '@/lib/values/format'
import { AgentName } from '../../ui/agent-name'
import { ButtonLink } from '../../ui/button'
import { IntervalBar } from '../../ui/interval-bar'
import { Table } from '../../ui/table'
import { auditGradingHref } from '../links'

function MeanCell({ mean, graded }: { mean: AuditMean; graded: number }): ReactNode {
  const { score, interval, score_range, trials } = mean
  if (score === null) return <td className="text-muted">{UNKNOWN}</td>
  return (
    <td>
      <div className="flex items-center gap-3 whitespace-nowrap tabular-nums">
        <span className="w-12 text-right font-semibold">{formatMean(score, score_range)}</span>
        <IntervalBar result={mean} className="w-20" />
        <span className="text-xs text-muted">{formatInterval(interval, score_range)}</span>
      </div>
      {trials < graded && (
        <div className="text-xs text-warn">Only the {formatCount(trials)} with a score</div>
      )}
    </td>
  )
}

function AgentRow({ row: { agent, sent, people, passed, pinned } }: { row: AgentAudit }): ReactNode {
  const graded = people.trials
  return (
    <tr>
      <th scope="row" className="max-w-64">
        <AgentName agent={agent} />
      </th>
      <td className="figure">
        {formatCount(graded)} of {formatCount(sent)}
      </td>
      <td className="figure">{formatCount(people.tasks)}</td>
      {passed !== null && (
        <td className="figure">
          {graded > 0 ? `${formatCount(passed)} of ${formatCount(graded)}` : UNKNOWN}
        </td>
      )}
      <MeanCell mean={people} graded={graded} />
      <MeanCell mean={pinned} graded={graded} />
    </tr>
  )
}

function AuditTable({
  jobId,
  summary: { audit, agents },
}: {
  jobId: string
  summary: AuditSummary
}): ReactNode {
  const { name, criteria, minimum, reviews_required = 1 } = audit
  const terms = [
    criteria.map((criterion) => criterion.name).join(', '),
    `${countOf(reviews_required, 'reviewer')} per Trial`,
    ...(minimum === null ? [] : [`passes at ${formatMean(minimum)}`]),
  ]
  return (
    <section aria-label={`Audit ${name}`} className="border-b">
      <header className="flex items-center justify-between gap-4 border-b bg-sunken/60 px-4 py-2.5">
        <div className="min-w-0 wrap-anywhere">
          <h2 className="font-semibold">Audit “{name}”</h2>
          <p className="text-xs text-muted">{terms.join(' · ')}</p>
        </div>
        {agents.some(({ sent, people }) => people.trials < sent) && (
          <ButtonLink href={auditGradingHref(jobId, name)}>Grade</ButtonLink>
        )}
      </header>
      <Table label={`Grades under ${name} by Agent`}>
        <thead>
          <tr>
            <th>Agent</th>
            <th className="figure">Graded</th>
            <th className="figure">Tasks</th>
            {minimum !== null && <th className="figure">Passed</th>}
            <th>Audit score, 95% interval</th>
            <th>The Job’s score on the same Trials</th>
          </tr>
        </thead>
        <tbody>
          {agents.map((row) => (
            <AgentRow key={row.agent.name} row={row} />
          ))}
        </tbody>
      </Table>
    </section>
  )
}

export function AuditResults({ jobId, audits }: { jobId: string; audits: AuditSummary[] }): ReactNode {
  if (audits.length === 0) return null
  return (
    <>
      {audits.map((summary) => (
        <AuditTable key={summary.audit.name} jobId={jobId} summary={summary} />
      ))}
      <p className="border-b px-4 py-2 text-xs text-muted">
        Both scores cover only the Trials that were sent to review and are fully graded, which may not be
        typical of the Job. An audit never changes the Job’s score.
      </p>
    </>
  )
}

import { ListChecks } from 'lucide-react'
import type { ReactNode } from 'react'
import { isScoring } from '@/lib/domain/scoring/assessment'
import type { JobSummary } from '@/lib/page-api/answers'
import { describeDenominator } from '@/lib/results/denominator'
import { rankAgents } from '@/lib/results/ranking'
import type { VerifierMeans } from '@/lib/results/verifier-means'
import { formatCount, formatMean, markSimulated, UNKNOWN } from '@/lib/values/format'
import { labelVerifier, NOT_IN_SCORE } from '@/lib/viewing/labels'
import { AgentName } from '../ui/agent-name'
import { EmptyState } from '../ui/empty-state'
import { Link } from '../ui/link'
import { Table } from '../ui/table'
import { useColumnsToDraw } from '../ui/use-columns-to-draw'
import { trialsHref } from './links'

function Mean({
  jobId,
  verifier,
  agent,
}: {
  jobId: string
  verifier: VerifierMeans
  agent: string
}): ReactNode {
  const mean = verifier.agents.find((candidate) => candidate.agent === agent)
  if (!mean) return UNKNOWN
  return (
    <>
      <span className="font-semibold tabular-nums">{formatMean(mean.score, verifier.score_range)}</span>
      {mean.failed > 0 && (
        <Link
          href={trialsHref(jobId, { agent, failing: verifier.name })}
          scroll={false}
          className="link ml-2 text-xs"
        >
          {formatCount(mean.failed)} failed
        </Link>
      )}
      <div className="text-xs whitespace-pre-line text-muted">
        of {describeDenominator(mean.outcomes, '\n')}
      </div>
    </>
  )
}

export function VerifierTable({ job, means }: { job: JobSummary; means: VerifierMeans[] }): ReactNode {
  const agents = useColumnsToDraw(rankAgents(job.totals.agents))
  if (means.length === 0) {
    return (
      <EmptyState icon={ListChecks} title="No Verifier checked this Job">
        <p>Its Trials can still be read, under Trials.</p>
      </EmptyState>
    )
  }
  return (
    <>
      <Table label="Means by Verifier and Agent" className="folding line-by-line">
        <thead>
          <tr>
            <th className="sticky-name w-72">Verifier</th>
            {agents.map((agent) => (
              <th key={agent.name} className="max-w-56">
                <AgentName agent={agent} />
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {means.map((verifier) => {
            const definition = job.plan.verifiers.find(({ name }) => name === verifier.name)
            return (
              <tr key={verifier.name} className="align-top">
                <th scope="row" className="sticky-name min-w-32 wrap-anywhere">
                  <div className="font-medium">{verifier.name}</div>
                  {definition && (
                    <div className="text-xs text-muted">
                      {labelVerifier(definition)}
                      {!isScoring(definition) && ` · ${NOT_IN_SCORE}`}
                    </div>
                  )}
                </th>
                {agents.map(({ name, simulated }) => (
                  <td key={name} data-label={markSimulated(name, simulated)} className="sm:min-w-56">
                    <Mean jobId={job.id} verifier={verifier} agent={name} />
                  </td>
                ))}
              </tr>
            )
          })}
        </tbody>
      </Table>
      <p className="border-t px-4 py-2 text-xs text-muted">
        Each figure is the Verifier’s mean score, with every Task counting equally. It includes Trials that
        still wait for another Verifier.
      </p>
    </>
  )
}

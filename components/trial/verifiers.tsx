import type { ReactNode } from 'react'
import { isUnderWay } from '@/lib/domain/trial/status'
import type { ExecutionDetail, TrialDetail } from '@/lib/page-api/answers'
import { verifierAnchor } from '@/components/checks/anchors'
import { Card } from '@/components/ui/card'
import { HumanFindings } from './reviews'
import { VerifierFindings, VerifierHeading } from './verifier-result'

interface VerifiersProps {
  detail: TrialDetail
  execution: ExecutionDetail | undefined
  onCite: (sequence: number) => void
}

function explainAbsence({ detail: { task, trial }, execution }: VerifiersProps): string {
  if (task.verifiers.length === 0) return 'This Task has no Verifier, so nothing checks it.'
  if (isUnderWay((execution ?? trial).status))
    return `To run once the episode ends: ${task.verifiers.join(', ')}.`
  return 'No Verifier ran, because the execution did not get that far.'
}

export function Verifiers(props: VerifiersProps): ReactNode {
  const { detail, execution, onCite } = props
  const results = execution?.result?.verifier_results ?? []
  return (
    <Card title="Verifiers">
      {results.length === 0 && <p className="px-4 py-3 text-muted">{explainAbsence(props)}</p>}
      <div className="divide-y">
        {results.map((result, index) => {
          const name = result.verifier_name
          const verifier = detail.job.plan.verifiers.find((each) => each.name === name)
          return (
            <div
              key={index}
              id={verifierAnchor(index)}
              tabIndex={-1}
              role="group"
              aria-label={name}
              className="scroll-mt-28 -outline-offset-2 focus:bg-accent-soft space-y-2.5 px-4 py-3"
            >
              <VerifierHeading
                result={result}
                showsWeight={results.length > 1}
                range={detail.job.score_range}
              />
              {verifier?.kind === 'human' && execution?.selected ? (
                <HumanFindings
                  verifier={verifier}
                  result={result}
                  detail={detail}
                  gradableTrialId={detail.trial.status === 'awaiting_review' ? detail.trial.id : null}
                  onCite={onCite}
                />
              ) : (
                <VerifierFindings result={result} criteria={verifier?.criteria ?? []} onCite={onCite} />
              )}
            </div>
          )
        })}
      </div>
    </Card>
  )
}

import { parseAsStringLiteral, useQueryState } from 'nuqs'
import type { ReactNode } from 'react'
import { Diagnostics } from '@/components/diagnostics/diagnostics'
import type { ExecutionDetail, TrialDetail } from '@/lib/page-api/answers'
import { EvidenceAnchor } from './evidence-anchor'
import { type EndedExecution, useDiagnostics } from './use-diagnostics'

function EndedChecks({ detail, execution }: { detail: TrialDetail; execution: EndedExecution }): ReactNode {
  const [shown, setShown] = useQueryState('diagnostics', parseAsStringLiteral(['open']))
  return (
    <Diagnostics
      diagnostics={useDiagnostics(detail, execution)}
      open={shown !== null}
      onToggle={() => setShown(shown ? null : 'open')}
      drawLink={(link) => <EvidenceAnchor link={link} executionId={execution.execution_id} />}
    />
  )
}

/** The diagnostics rest on the receipt, so they appear once the execution has ended. */
export function TrialDiagnostics({
  detail,
  execution,
}: {
  detail: TrialDetail
  execution?: ExecutionDetail
}): ReactNode {
  if (!execution?.result || !execution.receipt) return null
  const { result, receipt } = execution
  return <EndedChecks detail={detail} execution={{ ...execution, result, receipt }} />
}

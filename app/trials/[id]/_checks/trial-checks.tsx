import { parseAsStringLiteral, useQueryState } from 'nuqs'
import type { ReactNode } from 'react'
import { Checks } from '@/components/checks/checks'
import type { ExecutionDetail, TrialDetail } from '@/lib/page-api/answers'
import { EvidenceAnchor } from './evidence-anchor'
import { type EndedExecution, useChecks } from './use-checks'

function EndedChecks({ detail, execution }: { detail: TrialDetail; execution: EndedExecution }): ReactNode {
  const [shown, setShown] = useQueryState('checks', parseAsStringLiteral(['open']))
  return (
    <Checks
      checks={useChecks(detail, execution)}
      open={shown !== null}
      onToggle={() => setShown(shown ? null : 'open')}
      drawLink={(link) => <EvidenceAnchor link={link} executionId={execution.execution_id} />}
    />
  )
}

/** The checks rest on the receipt, so they appear once the execution has ended. */
export function TrialChecks({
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

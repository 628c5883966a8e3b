'use client'

import { useQueryState } from 'nuqs'
import type { ReactNode } from 'react'
import { PAGE_SIZE } from '@/lib/page-api/paging'
import { useRead } from '@/app/_lib/use-read'
import { UsageByTurn } from '@/components/trial/usage-by-turn'
import { UsageTable } from '@/components/trial/usage-table'
import { Pager } from '@/components/ui/pager'
import type { ExecutionDetail, TrialDetail } from '@/lib/page-api/answers'
import { read } from '@/lib/page-api/read'
import { nameExecution } from '@/lib/viewing/labels'
import { executionPages } from './search-params'

interface UsageTabProps {
  detail: TrialDetail
  execution: ExecutionDetail
  onFocus: (sequence: number) => void
}

export function UsageTab({ detail, execution, onFocus }: UsageTabProps): ReactNode {
  const [page, setPage] = useQueryState('calls', executionPages.calls)
  const asked = { trial_id: detail.trial.id, execution_id: execution.execution_id, page }
  const { data: calls } = useRead(read('calls', asked), { version: execution.record_count })
  return (
    <>
      <UsageTable detail={detail} />
      {calls && calls.total > 0 && (
        <div className="border-t">
          <h2 className="px-4 pt-3 font-semibold">
            By turn
            {detail.executions.length > 1 &&
              ` (${nameExecution(execution.execution_id, detail.trial.superseded).toLowerCase()})`}
          </h2>
          {detail.job.plan.origin.kind === 'import' && (
            <p className="px-4 text-xs text-muted">
              A total that the source gives is shown above, even if these calls do not add up to it.
            </p>
          )}
          <UsageByTurn calls={calls.items} simulated={detail.agent.simulated} onOpen={onFocus} />
          <Pager
            page={page}
            pageSize={PAGE_SIZE}
            total={calls.total}
            rows={calls.items.length}
            onPage={setPage}
          />
        </div>
      )}
    </>
  )
}

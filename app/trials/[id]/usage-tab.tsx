'use client'

import { useQueryState } from 'nuqs'
import type { ReactNode } from 'react'
import { PAGE_SIZE, pageParser } from '@/app/_lib/paging'
import { useServerData } from '@/app/_lib/use-server-data'
import { UsageByTurn } from '@/components/trial/usage-by-turn'
import { UsageTable } from '@/components/trial/usage-table'
import { Pager } from '@/components/ui/pager'
import type { Page } from '@/lib/store/page'
import type { ExecutionDetail, TrialDetail } from '@/lib/store/trials/get-trial'
import type { CallSpend } from '@/lib/store/episodes/list-call-usage'
import { executionUrls } from '../urls'

interface UsageTabProps {
  detail: TrialDetail
  execution: ExecutionDetail
  onFocus: (sequence: number) => void
}

export function UsageTab({ detail, execution, onFocus }: UsageTabProps): ReactNode {
  const [page, setPage] = useQueryState('calls', pageParser)
  const url = executionUrls(detail.trial.id, execution.execution_id).calls(page)
  const calls = useServerData<Page<CallSpend>>(url, { version: execution.record_count })
  return (
    <>
      <UsageTable detail={detail} />
      {calls && calls.total > 0 && (
        <div className="border-t">
          <h2 className="px-4 pt-3 font-semibold">
            By turn{detail.executions.length > 1 && `, in execution ${execution.execution_id}`}
          </h2>
          <UsageByTurn calls={calls.items} simulated={detail.agent.simulated} onOpen={onFocus} />
          <Pager page={page} pageSize={PAGE_SIZE} total={calls.total} onPage={setPage} />
        </div>
      )}
    </>
  )
}

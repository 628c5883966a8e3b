import type { ReactNode } from 'react'
import { type ExportChoice, ExportMenu } from '@/components/ui/export-menu'
import type { ExecutionDetail, TrialDetail } from '@/lib/store/trials/get-trial'
import { executionUrls } from '../urls'

/** Offers only what the execution on show can give. */
export function TrialExports({
  detail,
  execution,
}: {
  detail: TrialDetail
  execution?: ExecutionDetail
}): ReactNode {
  if (!execution) return null
  const urls = executionUrls(detail.trial.id, execution.execution_id)
  const which = detail.executions.length > 1 ? `execution ${execution.execution_id}` : 'this Trial'
  const choices: ExportChoice[] = []
  if (execution.record_count > 0) {
    choices.push({
      label: 'ATIF trajectory',
      hint: `The steps of ${which}, as JSON`,
      href: urls.exported('atif'),
    })
  }
  if (execution.result) {
    choices.push({
      label: 'Portable record',
      hint: `The result of ${which}, as JSON`,
      href: urls.exported('record'),
    })
  }
  return <ExportMenu choices={choices} />
}

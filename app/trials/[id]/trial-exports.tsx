import type { ReactNode } from 'react'
import { useAddressOfRead } from '@/app/_lib/use-read'
import { type ExportChoice, ExportMenu } from '@/components/ui/export-menu'
import type { ExecutionDetail, TrialDetail } from '@/lib/page-api/answers'
import { read } from '@/lib/page-api/read'
import type { TrialExportFormat } from '@/lib/viewing/export-formats'

/** Offers only what the execution on show can give. */
export function TrialExports({
  detail,
  execution,
}: {
  detail: TrialDetail
  execution?: ExecutionDetail
}): ReactNode {
  const addressOf = useAddressOfRead()
  if (!execution) return null
  const hrefOf = (format: TrialExportFormat): string =>
    addressOf(
      read('trialExport', { trial_id: detail.trial.id, execution_id: execution.execution_id, format }),
    )
  const which = detail.executions.length > 1 ? 'the try on show' : 'this Trial'
  const choices: ExportChoice[] = []
  if (execution.record_count > 0) {
    choices.push({
      label: 'ATIF trajectory',
      hint: `The steps of ${which}, as JSON`,
      href: hrefOf('atif'),
    })
  }
  if (execution.result) {
    choices.push({
      label: 'Portable record',
      hint: `The result of ${which}, as JSON`,
      href: hrefOf('record'),
    })
  }
  return <ExportMenu choices={choices} />
}

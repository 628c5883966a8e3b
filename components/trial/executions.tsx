import clsx from 'clsx'
import type { ReactNode } from 'react'
import { Code } from '@/components/content/blocks'
import { Notice } from '@/components/ui/notice'
import { StatusBadge } from '@/components/ui/status-badge'
import { Tag } from '@/components/ui/tag'
import { assessTrial } from '@/lib/domain/scoring/assessment'
import type { ExecutionResult } from '@/lib/domain/trial/execution'
import type { ExecutionDetail, TrialDetail } from '@/lib/page-api/answers'
import { type Badge, errorLabel, trialBadge } from '@/lib/viewing/labels'

function badgeOf({ status, result }: ExecutionDetail, jobInterrupted: boolean): Badge {
  const { verdict } = assessTrial(status, result)
  return trialBadge({ status, verdict, error_code: result?.error_code ?? null }, jobInterrupted)
}

interface ExecutionPickerProps {
  detail: TrialDetail
  current: ExecutionDetail | undefined
  onSelect: (executionId: number) => void
}

export function ExecutionPicker({
  detail: { executions, job },
  current,
  onSelect,
}: ExecutionPickerProps): ReactNode {
  if (executions.length < 2) return null
  return (
    <nav aria-label="Executions" className="flex flex-wrap items-center gap-2">
      {executions.map((execution) => (
        <button
          key={execution.execution_id}
          type="button"
          aria-current={execution === current || undefined}
          onClick={() => onSelect(execution.execution_id)}
          className={clsx(
            'flex h-9 items-center gap-2 rounded-lg border px-3 font-medium',
            execution === current ? 'border-accent bg-surface' : 'text-muted hover:bg-surface hover:text-ink',
          )}
        >
          Execution {execution.execution_id}
          <StatusBadge badge={badgeOf(execution, job.interrupted)} />
          {execution.selected && <Tag title="The execution whose result is the Trial's">selected</Tag>}
        </button>
      ))}
      <p className="px-1 text-xs text-muted">A retry adds cost, but only the selected execution counts.</p>
    </nav>
  )
}

export function ExecutionError({
  executionId,
  result,
}: {
  executionId: number
  result: ExecutionResult
}): ReactNode {
  const { error_code, error_message } = result
  if (error_code === null && error_message === null) return null
  return (
    <Notice tone="warning">
      <p className="font-medium">
        {error_code
          ? `${errorLabel(error_code)} in execution ${executionId} (${error_code})`
          : `Execution ${executionId} met an error, and was scored all the same`}
      </p>
      {error_message && <Code text={error_message} lines={5} />}
    </Notice>
  )
}

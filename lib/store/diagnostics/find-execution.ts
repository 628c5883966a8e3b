import { TrialbookError } from '@/lib/domain/errors'
import type { ExecutionKey } from '@/lib/domain/recorder'
import type { Store } from '../store'
import { type ExecutionDetail, getTrial, type TrialDetail } from '../trials/get-trial'

export async function findExecution(
  store: Store,
  { trial_id, execution_id }: ExecutionKey,
): Promise<{ detail: TrialDetail; execution: ExecutionDetail }> {
  const detail = await getTrial(store, trial_id)
  const execution = detail.executions[execution_id]
  if (!execution)
    throw new TrialbookError('not_found', `Trial ${detail.trial.id} has no execution ${execution_id}.`)
  return { detail, execution }
}

/** Stops a long check when its reader has moved on to another Trial. */
export function stopIfAbandoned(signal: AbortSignal | undefined): void {
  if (signal?.aborted)
    throw new TrialbookError('unavailable', 'The check was stopped, because nobody waits for it.')
}

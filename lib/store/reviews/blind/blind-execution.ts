import { and, eq } from 'drizzle-orm'
import { auditResults, verifierResults } from '@/db/schema'
import { TrialbookError } from '@/lib/domain/errors'
import type { ExecutionKey } from '@/lib/domain/recorder'
import { selectedExecutionId } from '@/lib/domain/trial/status'
import type { Store } from '../../store'
import { findTrial } from '../../trials/trial-row'

async function isForPeople({ db }: Store, { trial_id, execution_id }: ExecutionKey): Promise<boolean> {
  if ((await db.$count(auditResults, eq(auditResults.trial_id, trial_id))) > 0) return true
  const rows = await db
    .select({ result: verifierResults.result })
    .from(verifierResults)
    .where(and(eq(verifierResults.trial_id, trial_id), eq(verifierResults.execution_id, execution_id)))
  return rows.some(({ result }) => result.kind === 'human')
}

/** All that a reviewer may read of a Trial: its selected execution, if a human Verifier or an audit is on it. */
export async function findReviewedExecution(store: Store, trialId: string): Promise<ExecutionKey> {
  const trial = await findTrial(store, trialId)
  const execution_id = selectedExecutionId(trial)
  const key = execution_id === null ? null : { trial_id: trial.id, execution_id }
  if (key && (await isForPeople(store, key))) return key
  throw new TrialbookError('not_found', `Trial ${trial.id} is under no human Verifier and no audit.`)
}

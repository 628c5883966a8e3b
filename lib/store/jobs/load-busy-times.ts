import { eq } from 'drizzle-orm'
import { executions, trials } from '@/db/schema'
import type { JobPlan } from '@/lib/domain/job/plan'
import { addBusyTime, type BusyTimes } from '@/lib/results/projection'
import type { Store } from '../store'

/** Only a pilot needs them, so no other Job's receipts are read. */
export async function loadBusyTimes({ db }: Store, { id, sample }: JobPlan): Promise<BusyTimes> {
  const times: BusyTimes = new Map()
  if (!sample) return times
  const rows = await db
    .select({ receipt: executions.receipt })
    .from(executions)
    .innerJoin(trials, eq(trials.id, executions.trial_id))
    .where(eq(trials.job_id, id))
  for (const { receipt } of rows) addBusyTime(times, receipt)
  return times
}

import { and, asc, eq } from 'drizzle-orm'
import { records } from '@/db/schema'
import type { AppendRecordsStep, FinishExecutionStep, Step } from '@/lib/domain/recorder'
import { scoreOf } from '@/lib/domain/scoring/assessment'
import { isExecuting, isExecutionOpen } from '@/lib/domain/trial/status'
import type { TrialState } from '@/lib/domain/trial/trial'
import type { ImportedRun, Warn } from '@/lib/formats/import/import-format'
import { countOf } from '@/lib/values/format'
import { asStoredText } from '@/lib/values/scalars'
import { loadTrialStates } from '../jobs/get-job'
import { stageRecords } from '../recorder/staged-step'
import type { Store } from '../store'

/** The last stored record is not compared, since its source may still have been writing it. */
async function differsFromStored({ db }: Store, step: AppendRecordsStep): Promise<boolean> {
  const stored = await db
    .select({ text: records.search_text })
    .from(records)
    .where(and(eq(records.trial_id, step.trial_id), eq(records.execution_id, step.execution_id)))
    .orderBy(asc(records.sequence))
  return stageRecords(step).rows.some(
    ({ sequence, search_text = '' }) =>
      sequence < stored.length && stored[sequence - 1]?.text !== asStoredText(search_text),
  )
}

function hasOtherScore(stored: TrialState, { result, retrying }: FinishExecutionStep): boolean {
  const areScored = stored.status === 'succeeded' && result.status === 'succeeded' && !retrying
  return areScored && scoreOf(result.verifier_results) !== stored.score
}

/**
 * Evidence is only added to, but a source may rewrite its own: by scoring again, or by a retry that replaces a Trial
 * which was under way. Such a Trial stays as it was stored, with a warning, so that no transcript is spliced from two.
 */
export async function withoutRewrites(store: Store, run: ImportedRun, warn: Warn): Promise<ImportedRun> {
  if (run.isOwnRecord) return run
  const stored = new Map((await loadTrialStates(store, run.job.id)).map((trial) => [trial.id, trial]))
  if (stored.size === 0) return run
  const rewritten = new Set<string>()
  const underWay = [...stored.values()].filter(({ status }) => isExecuting(status)).map(({ id }) => id)
  const dropped = new Set(stored.keys())

  async function isKeptBack(step: Step): Promise<boolean> {
    const trial = 'execution_id' in step && stored.get(step.trial_id)
    if (!trial) return false
    const differs =
      step.type === 'append_records'
        ? isExecutionOpen(trial, step.execution_id) && (await differsFromStored(store, step))
        : step.type === 'finish_execution' && hasOtherScore(trial, step)
    if (differs) rewritten.add(trial.id)
    return rewritten.has(trial.id)
  }

  async function* steps(): AsyncGenerator<Step> {
    for await (const step of run.steps) {
      if (step.type === 'plan_trials') for (const { id } of step.trials) dropped.delete(id)
      if (!(await isKeptBack(step))) yield step
    }
    for (const id of dropped) rewritten.add(id)
    // Otherwise a Trial that nothing will finish would show as running for good.
    if (run.ending === 'completed' && underWay.some((id) => rewritten.has(id)))
      yield { type: 'finish_job', run: 0, at: null, ending: 'interrupted', reason: null }
    if (rewritten.size === 0) return
    warn(
      `${run.job.name}: since it was last imported, its source has changed or dropped ${countOf(rewritten.size, 'Trial')}. ` +
        'What was stored is kept. To have the run as it is now, delete the Job and import it again.',
    )
  }
  return { ...run, steps: steps() }
}

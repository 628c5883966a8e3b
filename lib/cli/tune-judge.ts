import { TrialbookError } from '@/lib/domain/errors'
import { warnOfSelection } from '@/lib/results/agreement/wording'
import { rescoreJob } from '@/lib/runner/rescore/rescore-job'
import { getReviewResults } from '@/lib/store/agreement/get-review-results'
import { openGradedJob } from '@/lib/store/agreement/open-graded-job'
import { getJobReport } from '@/lib/store/jobs/get-job'
import { findJob } from '@/lib/store/jobs/job-row'
import { readSettings } from '@/lib/system/settings'
import { toLocalJobId } from './hosted/local-ids'
import { pullGrades } from './hosted/recorded-grades'
import { type OutputOptions, printResult } from './output'
import { withProgress } from './progress/show-run'
import { formatEnding } from './text/job'
import { formatTuning, TUNING_PROGRESS } from './text/tuning'
import { withStore } from './with-store'

export interface TuneOptions extends OutputOptions {
  verifier?: string[]
}

export function tuneJudge(typedId: string, file: string, options: TuneOptions): Promise<void> {
  return withStore(async (store, sync) => {
    const { id } = await findJob(store, toLocalJobId(store, typedId))
    await pullGrades(store, id)
    const original = await openGradedJob(store, id)
    const request = { original, file, verifiers: options.verifier, isTuning: true }
    const { result: version_job_id } = await withProgress(
      (hooks) => rescoreJob(request, { settings: readSettings(), ...hooks }),
      TUNING_PROGRESS,
    )
    await sync.catchUp()
    const run = await getJobReport(store, version_job_id)
    const tuned = (await getReviewResults(store, original.job.id)).flatMap((results) =>
      results.tuned.flatMap((each) =>
        each.versions.at(-1)?.job_id === version_job_id
          ? { graded_under: results.name, warning: warnOfSelection(results), ...each }
          : [],
      ),
    )
    const tuning = { job_id: original.job.id, version_job_id, usage: run.usage.verifiers, tuned }
    printResult(tuning, options, () => formatTuning(tuning, file, options.verifier))
    if (run.ending_reason) throw new TrialbookError('unavailable', `The run stopped. ${formatEnding(run)}`)
    if (run.status === 'failed' || run.status === 'cancelled') process.exitCode = 1
  })
}

import { TrialbookError } from '@/lib/domain/errors'
import { refuseSize } from '@/lib/domain/job/launch'
import type { JobLink } from '@/lib/domain/job/plan'
import { recordAll, type Step } from '@/lib/domain/recorder'
import type { EvalOutline } from '@/lib/runner/child/protocol'
import { planSteps } from '@/lib/runner/conduct-run'
import { gitStateOf } from '@/lib/runner/jobs/git-state'
import { planJob } from '@/lib/runner/jobs/start-job'
import { DEFAULT_RETRIES } from '@/lib/runner/run-eval-file'
import { createStoreRecorder } from '@/lib/store/recorder/store-recorder'
import type { Store } from '@/lib/store/store'
import type { Queue } from '../queue/queue'
import { narrowPlan, overridesFor, type Selection } from './selection'

interface NewJob {
  /** Within the directory of evals, and whole. */
  file: string
  path: string
  outline: EvalOutline
  selection: Selection
  name?: string
  link: JobLink | null
  maxSpendUsd: number | null
}

/** The queue refuses a Job that names a live runner, and this process only plans. */
function* withoutRunner(steps: Iterable<Step>): Generator<Step> {
  for (const step of steps) yield step.type === 'heartbeat' ? { ...step, runner: null } : step
}

/** Plans straight into the store's project, since Job folders feed only the first. Gives the Job's id. */
export async function queueNewJob(store: Store, queue: Queue, newJob: NewJob): Promise<string> {
  const { file, path, outline, selection, name, link, maxSpendUsd } = newJob
  const tooLarge = refuseSize(selection.agents.length * selection.tasks.length * selection.attempts)
  if (tooLarge) throw new TrialbookError('too_large', tooLarge)
  const plan = narrowPlan(outline.plan, selection)
  const git = await gitStateOf(path, { outline, settings: store })
  const job = planJob({ ...outline, plan }, { link, labels: { name, git } })
  await recordAll(createStoreRecorder(store, job.id), withoutRunner(planSteps(job, plan.tasks.values())))
  await queue.start(store, job.id, {
    eval_file: file,
    overrides: overridesFor(outline.plan, selection),
    retries: DEFAULT_RETRIES,
    concurrency: outline.concurrency,
    max_spend_usd: maxSpendUsd,
  })
  return job.id
}

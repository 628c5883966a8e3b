import { randomUUID } from 'node:crypto'
import { deriveId } from '@/lib/domain/values/hash'
import type { JobLink, JobPlan } from '@/lib/domain/job/plan'
import { createFolderRecorder } from '@/lib/formats/job-folder/writer'
import { JobTally } from '@/lib/results/job-tally'
import type { JobReport } from '@/lib/results/report'
import { jobDirectory } from '@/lib/system/settings'
import type { EvalOutline } from '../child/protocol'
import { planSteps } from '../conduct-run'
import { timestamp } from '../execution/clock'
import { writeSnapshot } from '../pins/snapshot'
import type { OpenEval } from './open-eval'
import { type PinnedInputs, writeInputs } from './pinned-inputs'
import { playJob } from './play-job'

interface NewJob {
  id?: string
  link: JobLink | null
  labels?: Partial<Pick<JobPlan, 'name' | 'tags' | 'git'>>
  /** An eval that came from no file has only its retries, and cannot be run again. */
  inputs: Omit<PinnedInputs, 'model_free_agents'> | Pick<PinnedInputs, 'retries'>
}

export function planJob(
  { plan, snapshot }: EvalOutline,
  { id = deriveId('job', randomUUID()), link, labels = {} }: Pick<NewJob, 'id' | 'link' | 'labels'>,
): JobPlan {
  const origin = { kind: 'run', eval_file: snapshot.evalFile } as const
  const { name = plan.job.name, tags = [], git } = labels
  return { ...plan.job, id, name, tags, created_at: timestamp(), origin, link, ...(git && { git }) }
}

/** The inputs are stored before the plan, so that any Job that can be seen can be resumed. */
export async function startJob(open: OpenEval, newJob: NewJob): Promise<JobReport> {
  const { inputs } = newJob
  const job = planJob(open.outline, newJob)
  const { plan, snapshot, modelFreeAgents } = open.outline
  const directory = jobDirectory(open.settings.home, job.id)
  await writeSnapshot(directory, snapshot)
  if ('source_root' in inputs) writeInputs(directory, { ...inputs, model_free_agents: modelFreeAgents })
  return playJob(open, {
    job,
    directory,
    folder: createFolderRecorder(directory),
    tally: new JobTally(),
    run: 0,
    retries: inputs.retries,
    maxSpendUsd: 'source_root' in inputs ? inputs.max_spend_usd : undefined,
    opening: planSteps(job, plan.tasks.values()),
  })
}

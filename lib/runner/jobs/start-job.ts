import { randomUUID } from 'node:crypto'
import { deriveId } from '@/lib/domain/hash'
import type { JobLink, JobPlan } from '@/lib/domain/plan'
import { createFolderRecorder } from '@/lib/formats/job-folder/writer'
import { JobTally } from '@/lib/results/job-tally'
import type { JobReport } from '@/lib/results/report'
import { jobDirectory } from '@/lib/system/settings'
import { planSteps } from '../conduct-run'
import { timestamp } from '../execution/clock'
import { writeSnapshot } from '../pins/snapshot'
import type { OpenEval } from './open-eval'
import { type PinnedInputs, writeInputs } from './pinned-inputs'
import { playJob } from './play-job'

interface NewJob {
  id?: string
  link: JobLink | null
  inputs: Omit<PinnedInputs, 'model_free_agents'>
}

/** The inputs are stored before the plan, so that any Job that can be seen can be resumed. */
export async function startJob(open: OpenEval, newJob: NewJob): Promise<JobReport> {
  const { id = deriveId('job', randomUUID()), link, inputs } = newJob
  const { plan, snapshot, modelFreeAgents } = open.outline
  const directory = jobDirectory(open.settings.home, id)
  await writeSnapshot(directory, snapshot)
  writeInputs(directory, { ...inputs, model_free_agents: modelFreeAgents })

  const origin = { kind: 'run', eval_file: snapshot.evalFile } as const
  const job: JobPlan = { ...plan.job, id, tags: [], created_at: timestamp(), origin, link }
  return playJob(open, {
    job,
    directory,
    folder: createFolderRecorder(directory),
    tally: new JobTally(),
    run: 0,
    retries: inputs.retries,
    opening: planSteps(job, plan.tasks),
  })
}

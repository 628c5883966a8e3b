import { join } from 'node:path'
import { recordAll, type Step } from '@/lib/domain/recorder'
import { createFolderRecorder } from '@/lib/formats/job-folder/writer'
import type { Trialbook } from './test'

/** Writes a Job's folder as a run would, and waits until the server has all of it. */
export async function record(trialbook: Trialbook, { id, steps }: { id: string; steps: Step[] }) {
  const recorder = createFolderRecorder(join(trialbook.settings.home, 'jobs', id))
  await recordAll(recorder, steps)
  await trialbook.cli('job', 'show', id)
  return recorder
}

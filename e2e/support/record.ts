import { recordAll, type Step } from '@/lib/domain/recorder'
import { createFolderRecorder } from '@/lib/formats/job-folder/writer'
import { createStoreRecorder } from '@/lib/store/recorder/store-recorder'
import { jobDirectory } from '@/lib/system/settings'
import type { Trialbook } from './test'

/** Stores a Job where the server finds it. The Recorder can take more of it. */
export async function record({ store }: Trialbook, { id, steps }: { id: string; steps: Step[] }) {
  const recorder = createStoreRecorder(store, id)
  await recordAll(recorder, steps)
  return recorder
}

/** Writes a Job's folder as a run would, and waits until the server has all of it. A server reads each id only once. */
export async function recordInFolder(trialbook: Trialbook, { id, steps }: { id: string; steps: Step[] }) {
  const recorder = createFolderRecorder(jobDirectory(trialbook.settings.home, id))
  await recordAll(recorder, steps)
  await trialbook.cli('job', 'show', id)
  return recorder
}

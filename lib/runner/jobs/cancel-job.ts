import { setTimeout as sleep } from 'node:timers/promises'
import { TrialbookError } from '@/lib/domain/errors'
import { recordAll } from '@/lib/domain/recorder'
import { requestCancel } from '@/lib/formats/job-folder/control'
import type { Settings } from '@/lib/system/settings'
import { timestamp } from '../execution/clock'
import { RecordedJob } from './recorded-job'
import { closeLostExecutions, takeOver } from './take-over'

const POLL_MS = 100

/** Asks the Job's runner to cancel it and waits, or ends the Job itself when nobody is running it. */
export async function cancelJob({ home }: Pick<Settings, 'home'>, jobId: string): Promise<void> {
  const recorded = await RecordedJob.read(home, jobId)
  if (recorded.ending) throw new TrialbookError('conflict', `The Job ${jobId} has already ended.`)
  while (!recorded.ending) {
    const taken = await takeOver(recorded)
    if (taken) {
      const finish = { type: 'finish_job', run: taken.run, at: timestamp(), ending: 'cancelled' } as const
      return recordAll(taken.folder, [...closeLostExecutions(recorded), { ...finish, reason: null }])
    }
    if (recorded.isBeingRun) requestCancel(recorded.directory)
    await sleep(POLL_MS)
    await recorded.catchUp()
  }
}

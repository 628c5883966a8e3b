import { TrialbookError } from '@/lib/domain/errors'
import type { TrackedJob, TrackerOptions } from './follow-folder'
import type { Studio } from './studio'

export type { TrackedJob, TrackerOptions }

interface Tracking {
  studio: Studio
  options: TrackerOptions
  ended: AbortController
  tracked: Promise<TrackedJob> | null
}

const trackings = new WeakMap<HostedTracker, Tracking>()

/** Reports one run to a hosted project as it goes, record by record. No failure of its own stops the run. */
export class HostedTracker {
  constructor(studio: Studio, options: TrackerOptions = {}) {
    trackings.set(this, { studio, options, ended: new AbortController(), tracked: null })
  }

  /** Sends what is left, and says how it went. `runJob` calls this too, and it may be called again. */
  async finish(): Promise<TrackedJob> {
    const { tracked, ended } = trackings.get(this)!
    if (!tracked) return { id: null, url: null, error: 'No Job was started.' }
    ended.abort()
    return tracked
  }
}

/** Starts a tracker on a Job folder. Only a run does that, so it is no part of the SDK. */
export function startTracking(tracker: HostedTracker, directory: string): void {
  const tracking = trackings.get(tracker)!
  const { studio, options, ended, tracked } = tracking
  if (tracked) throw new TrialbookError('usage', 'A HostedTracker follows one Job. Make another.')
  tracking.tracked = import('./follow-folder').then(({ followFolder }) =>
    followFolder(studio, directory, options, ended.signal),
  )
}

import { TrialbookError } from '@/lib/domain/errors'
import type { Studio } from './studio'

export interface TrackerOptions {
  /** A hosted Job that is planned already. By default the run gets one of its own. */
  to?: string
  /** Called once the hosted Job has a page. */
  onPlanned?(job: { id: string; url: string }): void
  /** Called when the server stops taking reports. The run goes on. */
  onError?(message: string): void
}

export interface TrackedJob {
  /** Both are null if the server was never reached. */
  id: string | null
  url: string | null
  /** Why the hosted Job lacks something. Null when it is whole. */
  error: string | null
}

/** Reports one run to a hosted project as it goes, record by record. No failure of its own stops the run. */
export class HostedTracker {
  readonly #studio: Studio
  readonly #options: TrackerOptions
  readonly #ended = new AbortController()
  #tracked: Promise<TrackedJob> | null = null

  constructor(studio: Studio, options: TrackerOptions = {}) {
    this.#studio = studio
    this.#options = options
  }

  /** Starts on a Job folder. `runJob` calls this. */
  follow(directory: string): void {
    if (this.#tracked) throw new TrialbookError('usage', 'A HostedTracker follows one Job. Make another.')
    this.#tracked = import('./follow-folder').then(({ followFolder }) =>
      followFolder(this.#studio, directory, this.#options, this.#ended.signal),
    )
  }

  /** Sends what is left, and says how it went. `runJob` calls this too, and it may be called again. */
  async finish(): Promise<TrackedJob> {
    if (!this.#tracked) return { id: null, url: null, error: 'No Job was started.' }
    this.#ended.abort()
    return this.#tracked
  }
}

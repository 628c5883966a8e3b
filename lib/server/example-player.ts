import { setTimeout as sleep } from 'node:timers/promises'
import { eq } from 'drizzle-orm'
import { jobs } from '@/db/schema'
import { TrialbookError } from '@/lib/domain/errors'
import { exampleJobId } from '@/lib/store/jobs/deletions'
import type { Store } from '@/lib/store/store'
import type { Settings } from '@/lib/system/settings'
import { runCommand } from './cli-process'

const POLL_INTERVAL_MS = 150

/** Plays the example once at a time, however many people ask for it. */
export class ExamplePlayer {
  private readonly halt = new AbortController()
  private playing: Promise<unknown> | null = null

  constructor(
    private readonly settings: Settings,
    private readonly store: Store,
  ) {}

  /** The example is played in a Job folder, and those feed only the server's own project. */
  landsIn({ projectId }: Store): boolean {
    return projectId === this.store.projectId
  }

  /** Gives the Job's id as soon as it has a page, while its Trials play on. */
  async play(caller: Store): Promise<string> {
    if (!this.landsIn(caller))
      throw new TrialbookError(
        'forbidden',
        'This project may not do this: the example plays only in the first.',
      )
    const id = await exampleJobId(this.store)
    const { signal } = this.halt
    const playing = (this.playing ??= runCommand(this.settings, ['demo', '--play-only'], { signal }).finally(
      () => (this.playing = null),
    ))
    const failure = playing.then(() => new Promise<never>(() => {}))
    do await Promise.race([failure, sleep(POLL_INTERVAL_MS, undefined, { signal })])
    while ((await this.store.db.$count(jobs, eq(jobs.id, id))) === 0)
    return id
  }

  /** Cancels the Job, which the next demo resumes. */
  stop(): void {
    this.halt.abort()
  }
}

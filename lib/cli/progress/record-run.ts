import { Studio } from '@/lib/client/studio'
import { HostedTracker, startTracking } from '@/lib/client/tracker'
import type { Run } from './show-run'

/** Adds `hosted` to the run's report. A server's trouble is a warning, since the Job itself is safe here. */
export function recording(run: Run): Run {
  const studio = new Studio()
  return async ({ signal, onProgress }) => {
    const warn = (message: string): void => onProgress({ type: 'warning', message })
    const tracker = new HostedTracker(studio, {
      onPlanned: ({ url }) => onProgress({ type: 'note', message: `Live at ${url}` }),
      onError: (message) => warn(`${message} The run goes on.`),
    })
    const report = await run({
      signal,
      onProgress(progress) {
        if (progress.type === 'planned') startTracking(tracker, progress.directory)
        onProgress(progress)
      },
    }).finally(() => tracker.finish())
    const hosted = await tracker.finish()
    if (hosted.error)
      warn(
        `Only part of the Job reached the hosted project. ${hosted.error}\nTo send the rest, run: npx trialbook job record ${report.id}`,
      )
    return { ...report, hosted }
  }
}

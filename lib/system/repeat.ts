import { setTimeout as sleep } from 'node:timers/promises'

/** Runs the work now and after each pause, even if it fails. The returned function stops it and waits for the last run. */
export function repeat(
  pauseMs: number,
  work: () => Promise<void>,
  onError: (error: unknown) => void,
): () => Promise<void> {
  const end = new AbortController()
  const running = (async () => {
    while (!end.signal.aborted) {
      await work().catch(onError)
      await sleep(pauseMs, undefined, { signal: end.signal }).catch(() => {})
    }
  })()
  return () => {
    end.abort()
    return running
  }
}

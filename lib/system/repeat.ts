import { setTimeout as sleep } from 'node:timers/promises'

/** Does the work at once and after each pause, through failures. The function returned ends it and waits. */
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

import { Worker } from 'node:worker_threads'

/** How long a child whose parent is gone has for its teardown. */
const TEARDOWN_MS = 3_000
const CHECK_MS = 500

/** Ends this process soon after its parent. It takes a thread, since the eval's code may be blocking this one. */
export function dieWithParent(): void {
  const watch = `setInterval(() => {
    try {
      process.kill(${process.ppid}, 0)
    } catch {
      setTimeout(() => process.kill(process.pid, 'SIGKILL'), ${TEARDOWN_MS})
    }
  }, ${CHECK_MS})`
  new Worker(watch, { eval: true }).unref()
}

/** Preloaded into each process that is measured. */
import { appendFileSync } from 'node:fs'
import { isMainThread } from 'node:worker_threads'

if (isMainThread) {
  process.on('exit', () => {
    appendFileSync(process.env.BENCH_USAGE_FILE, `${JSON.stringify(process.resourceUsage())}\n`)
  })
}

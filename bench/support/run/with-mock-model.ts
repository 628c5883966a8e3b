import { fork } from 'node:child_process'
import { once } from 'node:events'
import { fetchText } from '../measure'
import { runSupportFile } from './measure-program'

/** `work` gets the variables of `echo.eval.mjs`, and must make exactly that many calls. */
export async function withMockModel<Result>(
  {
    calls,
    concurrency,
    delayMs = 0,
    reply,
  }: { calls: number; concurrency: number; delayMs?: number; reply?: string },
  work: (env: Record<string, string>) => Promise<Result>,
): Promise<Result> {
  const mock = fork(runSupportFile('mock-model.mjs'), [`${delayMs}`, ...(reply ? [reply] : [])])
  try {
    const [endpoint] = (await once(mock, 'message')) as [string]
    const result = await work({
      BENCH_ENDPOINT: endpoint,
      BENCH_CALLS: `${calls}`,
      BENCH_CONCURRENCY: `${concurrency}`,
    })
    const made = Number(await fetchText(endpoint))
    if (made !== calls) throw new Error(`The model had ${made} calls, not ${calls}.`)
    return result
  } finally {
    mock.kill()
  }
}

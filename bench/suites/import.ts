import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { records } from '@/db/schema'
import { openStore } from '@/lib/store/store'
import { runCli } from '@/test/cli'
import { composeZip } from '@/test/compose-zip'
import type { Bench } from '../support/bench'
import { databaseCpuSeconds } from '../support/cpu-seconds'
import type { Figure } from '../support/figure'
import { secondsOf } from '../support/measure'

const CALLS_PER_SAMPLE = 10
const MODEL = 'simulated/model'

function composeSample(id: number): object {
  const events = Array.from({ length: CALLS_PER_SAMPLE }, (_, turn) => {
    const input = [{ role: 'user', content: `Question ${turn} of case ${id}. `.repeat(12) }]
    const message = { role: 'assistant', content: `Reply ${turn} to case ${id}. `.repeat(12) }
    const usage = { input_tokens: 80, output_tokens: 80, total_tokens: 160 }
    return {
      event: 'model',
      model: MODEL,
      input,
      output: { choices: [{ message, stop_reason: 'stop' }], usage },
    }
  })
  return {
    id,
    epoch: 1,
    input: `Settle case ${id}.`,
    target: 'Settled.',
    events,
    scores: { match: { value: 'C' } },
  }
}

function composeLog(samples: number): Uint8Array {
  const run = { task: 'bench', task_id: 'T1', run_id: 'R1', created: '2026-03-01T10:00:00Z', model: MODEL }
  return composeZip([
    ['header.json', { version: 2, status: 'success', eval: run }],
    ...Array.from({ length: samples }, (_, id): [string, object] => [
      `samples/${id}_epoch_1.json`,
      composeSample(id),
    ]),
  ])
}

/** The whole command, with the embedded database already running. */
export async function* importLog(bench: Bench): AsyncGenerator<Figure> {
  const settings = bench.emptyHome()
  const file = join(settings.home, 'composed.eval')
  writeFileSync(file, composeLog(bench.quick ? 1_000 : 5_000))
  const store = await openStore(settings)
  try {
    const cpuBefore = databaseCpuSeconds(settings)
    const seconds = await secondsOf(async () => {
      const { status, stderr } = await runCli(settings, ['import', file])
      if (status !== 0) throw new Error(`The import ended with ${status}: ${stderr}`)
    })
    const cpu = databaseCpuSeconds(settings) - cpuBefore
    const stored = await store.db.$count(records)
    const label = `Import of an Inspect log, ${stored.toLocaleString('en-US')} records`
    yield { label, value: stored / seconds, unit: 'records/s', target: { atLeast: 5_000 } }
    yield { label: "The database's CPU for each 1,000 of them", value: (1_000 * cpu) / stored, unit: 's' }
  } finally {
    await store.close()
  }
}

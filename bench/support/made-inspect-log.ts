import { composeZip } from '@/test/compose/zip'

const MODEL = 'simulated/model'

export function composeSample(id: number, name: string, calls: number): object {
  const events = Array.from({ length: calls }, (_, turn) => {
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
    input: `Settle case ${id} of ${name}.`,
    target: 'Settled.',
    events,
    scores: { match: { value: 'C' } },
  }
}

export function composeHeader(name: string): object {
  const run = { task: name, task_id: 'T1', run_id: 'R1', created: '2026-03-01T10:00:00Z', model: MODEL }
  return { version: 2, status: 'success', eval: run }
}

/** Logs of different names share no id and no artifact. */
export function composeInspectLog(samples: number, { name = 'bench', calls = 10 } = {}): Uint8Array {
  return composeZip([
    ['header.json', composeHeader(name)],
    ...Array.from({ length: samples }, (_, id): [string, object] => [
      `samples/${id}_epoch_1.json`,
      composeSample(id, name, calls),
    ]),
  ])
}

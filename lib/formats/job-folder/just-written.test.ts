import { readFileSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { recordAll } from '@/lib/domain/recorder'
import { executionSteps, job, planOf } from '@/test/compose/folder-steps'
import { temporaryFolder } from '@/test/temporary-folder'
import { keepingWritten } from './just-written'
import { JobFolderReader } from './reader'
import { createFolderRecorder } from './writer'

const START = [{ type: 'plan_job', job }, planOf(0).step]

async function poll(reader) {
  const steps = []
  for await (const { content, ...step } of reader.newSteps())
    steps.push({ ...step, content: (content?.file ? readFileSync(content.file) : content)?.toString() })
  return steps
}

test('an execution that this process wrote gives the steps that its files give, without parsing them', async () => {
  const folder = temporaryFolder()
  const artifacts = [
    { path: 'short.txt', content: 'é' },
    { path: 'empty.txt', content: '' },
    { path: 'long.txt', content: 'long '.repeat(10_000) },
    { path: 'episode.jsonl', content: 'not the episode' },
  ]
  const elsewhere = temporaryFolder()
  const steps = [...START, ...executionSteps({ replies: ['One.', 'Two.'], artifacts })]
  await recordAll(createFolderRecorder(elsewhere), steps)
  await keepingWritten(folder, async () => {
    await recordAll(createFolderRecorder(folder), steps)
    rmSync(join(folder, 'trials', planOf(0).trial.id, 'executions/0/receipt.json'))
    expect(await poll(new JobFolderReader(folder))).toEqual(await poll(new JobFolderReader(elsewhere)))
  })
})

test('records that were read while their execution was under way are not given again', async () => {
  const folder = temporaryFolder()
  const steps = [...START, ...executionSteps({ replies: ['One.', 'Two.'] })]
  const half = steps.findIndex(({ type }) => type === 'append_records') + 1
  const [recorder, reader] = [createFolderRecorder(folder), new JobFolderReader(folder)]
  await keepingWritten(folder, async () => {
    await recordAll(recorder, steps.slice(0, half))
    await poll(reader)
    await recordAll(recorder, steps.slice(half))
    const records = (await poll(reader)).flatMap((step) => step.records ?? [])
    expect(records.map(({ text }) => text)).toEqual(['Two.'])
  })
})

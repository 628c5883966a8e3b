import { join } from 'node:path'
import { stringify as toCsv } from 'csv-stringify/sync'
import { expect, test } from 'vitest'
import { isTrialbookError } from '@/lib/domain/errors'
import { toJsonLines } from '@/lib/formats/files/json-lines'
import { readTasks } from '@/lib/sdk/read-tasks'
import { digestOfValue } from '@/lib/values/hash'
import { temporaryFolder, writeFiles } from '../temporary-folder'
import { fuzz, FUZZ_TIMEOUT } from './fuzz'
import { edits, type Files, mutate } from './mutate'

const TASKS = [
  { name: 'sum', input: '2+2?', expected: 4, tags: ['easy'], metadata: { due: '2026-03-01' } },
  { name: 7, input: { ask: 'Say "no", twice.' }, expected: 'no, no', tags: [], metadata: {} },
]

const asTable = (delimiter: string) => (json: string) => {
  const rows = [JSON.parse(json)].flat().map((task) => Object.values(task ?? {}).map((cell) => cell ?? ''))
  const cast = { object: (cell) => (JSON.stringify(cell, ['due', 'ask']) ?? '') as string }
  return toCsv([Object.keys(TASKS[0]), ...rows], { delimiter, cast })
}

/** From damaged JSON to the file's text. YAML's flow style is JSON without the quotes around its keys. */
const WRITERS: Record<string, (json: string) => string> = {
  'tasks.json': (json) => json,
  'tasks.jsonl': (json) => json.trim().slice(1, -1).replaceAll('},{"name"', '}\n{"name"'),
  'tasks.yaml': (json) =>
    `base: &base {tags: [a]}\ntasks: ${json.replaceAll(/"(\w+)":/g, '$1: ')}also: *base\n`,
  'tasks.csv': asTable(','),
  'tasks.tsv': asTable('\t'),
}

function read(file: string) {
  try {
    const tasks = readTasks(file)
    // As a Task is pinned and planned.
    digestOfValue(tasks)
    toJsonLines(tasks)
    return `${tasks.length} read`
  } catch (error) {
    if (isTrialbookError(error) && /tasks\.\w+(, line \d+)?: /.test(error.message)) return 'refused'
    throw error
  }
}

test.each(Object.entries(WRITERS))(
  '%s, however damaged, is read or refused by name',
  async (name, write) => {
    const folder = temporaryFolder()
    function pack({ json }: Files) {
      try {
        return { [name]: write(String(json)) }
      } catch {
        return { [name]: json }
      }
    }
    function attempt(chosen) {
      const { files, changes } = mutate({ json: JSON.stringify(TASKS) }, chosen, pack)
      writeFiles(folder, files)
      return { changes, run: () => read(join(folder, name)) }
    }
    expect(attempt([]).run()).toBe('2 read')
    await fuzz(name, edits, 100, attempt)
  },
  FUZZ_TIMEOUT,
)

import { symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { harborJob, harborTrial, tauEntry } from '@/test/compose/foreign-runs'
import { readRun } from '@/test/read-run'
import { temporaryFolder, writeFiles } from '@/test/temporary-folder'
import { findRuns } from './find-runs'

const ignore = () => {}

test('finds runs by their content, however deep and whatever their names', async () => {
  const folder = temporaryFolder({ 'a/results.txt': JSON.stringify([tauEntry(1)]), 'package.json': {} })
  writeFiles(join(folder, 'b/c'), harborJob('nightly', [harborTrial('sort__a')]))
  const runs = await Promise.all(findRuns(folder, ignore).map((read) => read(ignore)))
  expect(runs.map(({ job }) => job.origin.format)).toEqual(['tau-bench', 'Harbor'])
})

test.each([
  ['', 'the file is empty'],
  ['version https://git-lfs.github.com/spec/v1\noid sha256:0\nsize 9\n', 'Git LFS pointer'],
  ['{"name": "unrelated"}', /Looked for:.*Harbor.*tau-bench/s],
  ['{\n"a": 1,\n"b": nope\n}', 'run.json, line 3: it is not valid JSON'],
  [`${'['.repeat(5_000)}${']'.repeat(5_000)}`, 'nested past the limit of 200'],
])('says why a file is no run: %#', (content, cause) => {
  const folder = temporaryFolder({ 'run.json': content })
  expect(() => findRuns(join(folder, 'run.json'), ignore)).toThrow(cause)
})

test('says that a path does not exist', () => {
  expect(() => findRuns(join(temporaryFolder(), 'gone'), ignore)).toThrow('there is no such file or folder')
})

test('follows a link that the user names, but none within a folder that leads out of it', () => {
  const outside = temporaryFolder({ 'run.json': [tauEntry(1)] })
  const folder = temporaryFolder()
  symlinkSync(join(outside, 'run.json'), join(folder, 'run.json'))
  symlinkSync(outside, join(folder, 'linked'))
  expect(() => findRuns(folder, ignore)).toThrow('no run was found')
  expect(findRuns(join(folder, 'run.json'), ignore)).toHaveLength(1)
  expect(findRuns(join(folder, 'linked'), ignore)).toHaveLength(1)
})

test('files saved again on Windows read the same', async () => {
  const files = harborJob('nightly', [harborTrial('sort__a')])
  const resaved = Object.entries(files).map(([path, content]) => [
    path,
    `\uFEFF${JSON.stringify(content, null, 4).replaceAll('\n', '\r\n')}\r\n\r\n`,
  ])
  const clean = await readRun(temporaryFolder(files))
  const { trials, records, results } = clean
  expect(await readRun(temporaryFolder(Object.fromEntries(resaved)))).toMatchObject({
    trials,
    records,
    results,
  })
})

import { mkdirSync, symlinkSync, truncateSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { recordAll } from '@/lib/domain/recorder'
import { createFolderRecorder } from '@/lib/formats/job-folder/writer'
import { packagePath } from '@/lib/system/package-root'
import { header, sample } from '../compose/inspect'
import { composeJob } from '../compose/job'
import { composeZip } from '../compose/zip'
import { atif, tauEntry } from '../compose/foreign-runs'
import { pluralJob } from '../compose/plural-runs'
import { temporaryFolder } from '../temporary-folder'

/** The limits on files, each with a command that is just past it and what the refusal must say. */
type FileLimit = [limit: string, command: () => string[] | Promise<string[]>, refusal: RegExp]

const TRAJECTORY = atif([{ source: 'user', message: 'Hello.' }])

export const nested = (levels: number) => '['.repeat(levels) + ']'.repeat(levels)
export const listOf = <Item>(length: number, item: (index: number) => Item) =>
  Array.from({ length }, (_, index) => item(index))

/** `sizes` fills files up with zeros, which take no room on the disk. */
function folderOf(files: Record<string, unknown>, sizes: Record<string, number> = {}) {
  const folder = temporaryFolder(files)
  for (const [name, size] of Object.entries(sizes)) truncateSync(join(folder, name), size)
  return folder
}

function importing(name: string, content: unknown, size?: number) {
  return ['import', join(folderOf({ [name]: content }, size ? { [name]: size } : {}), name)]
}

async function importingJobFolder(damage: (config: string) => void) {
  const folder = temporaryFolder()
  await recordAll(createFolderRecorder(folder), composeJob('own', [{ task: 'a' }]).steps)
  damage(join(folder, 'config.json'))
  return ['import', folder]
}

/** Its members say how large they are, and hold next to nothing. */
function zipOfSizes(first: string, sizes: number[]) {
  return composeZip(sizes.map((declaredSize, index) => [index ? `${index}` : first, '{}', { declaredSize }]))
}

function zipOfEntries(count: number) {
  const zip = composeZip([['a.json', TRAJECTORY]])
  // The count in the ZIP64 end record.
  zip.writeBigUInt64LE(BigInt(count), zip.lastIndexOf('PK\x06\x06') + 32)
  return zip
}

function zipWithin(levels: number) {
  const inner = levels > 1 ? ['inner.zip', zipWithin(levels - 1)] : ['a.json', TRAJECTORY]
  return composeZip([inner])
}

function running(parts: { tasks?: string; agent?: string }, files = {}, sizes = {}) {
  const { tasks = `[{ name: 'a', input: 'a' }]`, agent = `harness: () => 'b'` } = parts
  const source = `import { commandHarness, defineEval, readTasks } from 'trialbook'
    export default defineEval({
      tasks: ${tasks},
      agents: [{ name: 'a', modelFree: true, ${agent} }],
      verifiers: [{ name: 'any', check: () => true }],
    })`
  const folder = folderOf({ 'a.eval.ts': source, ...files }, sizes)
  mkdirSync(join(folder, 'node_modules'))
  symlinkSync(packagePath(), join(folder, 'node_modules/trialbook'))
  return ['run', join(folder, 'a.eval.ts')]
}

function runningTasks(name: string, content: string, size?: number) {
  return running({ tasks: `readTasks('${name}')` }, { [name]: content }, size ? { [name]: size } : {})
}

const PROGRAM = { agent: `harness: commandHarness({ command: ['true'], files: ['program'] })` }

export const FILE_LIMITS: FileLimit[] = [
  [
    'a file that is read whole',
    () => importing('log.json', header(), 500_000_001),
    /log\.json: .*limit of 500 MB for one file/,
  ],
  [
    'a line',
    () => importing('chat.jsonl', '{"role":"user","content":"', 500_000_001),
    /chat\.jsonl, line 1: .*limit of 500 MB for one line/,
  ],
  [
    "a Job folder's file",
    () => importingJobFolder((config) => truncateSync(config, 500_000_001)),
    /config\.json: .*limit of 500 MB/,
  ],
  [
    'nesting in a file',
    () => importing('chat.json', `{"messages":${nested(200)}}`),
    /chat\.json: .*limit of 200 levels/,
  ],
  [
    'nesting in a file of nothing but brackets',
    () => importing('chat.json', `{"messages":${'['.repeat(30_000_000)}`),
    /chat\.json: .*limit of 200 levels/,
  ],
  [
    'nesting in a Job folder',
    () =>
      importingJobFolder((config) =>
        writeFileSync(config, `{"format":"trialbook.job/v1","a":${nested(1_000)}}`),
      ),
    /config\.json: .*limit of 1,000 levels/,
  ],
  [
    'folders searched',
    () => ['import', folderOf({ [`${'in/'.repeat(9)}a.json`]: TRAJECTORY })],
    /(\/in){8}: .*limit of 8 levels/,
  ],
  [
    'a name',
    () => importing('log.json', header({ samples: [sample(1)] }, { model: 'm'.repeat(501) })),
    /log\.json, as a Job: name: .*500 characters/,
  ],
  [
    'a figure',
    () => importing('results.json', [tauEntry(1, { reward: 1.1e100 })]),
    /results\.json.*reward: .*1e\+100/,
  ],
  [
    'Trials that a Plural job plans',
    () => ['import', folderOf(pluralJob('many', [], { attempts: 1_000_001, status: null }))],
    /config\.json: .*limit of 1,000,000 Trials/,
  ],
  [
    "a zip's member",
    () => importing('a.zip', zipOfSizes('a.json', [500_000_001])),
    /a\.zip, member a\.json: .*limit of 500 MB/,
  ],
  [
    "a zip's entries",
    () => importing('a.zip', zipOfEntries(1_000_001)),
    /a\.zip: .*limit of 1,000,000 entries/,
  ],
  [
    'what a zip unpacks to',
    () => importing('a.zip', zipOfSizes('a.json', [...listOf(40, () => 500_000_000), 1])),
    /a\.zip: .*limit of 20 GB/,
  ],
  [
    'what an Inspect log unpacks to',
    () => importing('a.eval', zipOfSizes('header.json', [...listOf(100, () => 500_000_000), 1])),
    /a\.eval: .*limit of 50 GB/,
  ],
  [
    'folders in a zip',
    () => importing('a.zip', composeZip([[`${'in/'.repeat(64)}a.json`, TRAJECTORY]])),
    /a\.zip, member in\/.*64 levels/,
  ],
  ['zips within zips', () => importing('a.zip', zipWithin(3)), /a\.zip, member inner\.zip.*limit of 2\b/],
  ["a Task file's size", () => runningTasks('t.csv', 'name,input\n', 20_000_001), /t\.csv: .*limit of 20 MB/],
  [
    'Tasks in a file',
    () => runningTasks('t.csv', `name,input\n${listOf(100_001, (index) => `${index},a\n`).join('')}`),
    /t\.csv: .*limit of 100,000 Tasks/,
  ],
  [
    'nesting in a Task file',
    () => runningTasks('t.yaml', `- name: a\n  input: ${nested(199)}`),
    /t\.yaml: .*limit of 200 levels/,
  ],
  [
    "a Task file's aliases",
    () =>
      runningTasks('t.yaml', `- name: a\n  input: [&a [1], &b [${'*a,'.repeat(100)}], ${'*b,'.repeat(100)}]`),
    /t\.yaml: .*limit of 10,000 times/,
  ],
  [
    "a program's size",
    () => running(PROGRAM, { 'program/large': '' }, { 'program/large': 50_000_001 }),
    /program\/large.* 50 MB/,
  ],
  [
    "a program's files",
    () => running(PROGRAM, Object.fromEntries(listOf(1_001, (index) => [`program/${index}`, '']))),
    /program\/\d+.* 1,?000 files/,
  ],
  ['attempts', () => [...running({}), '--attempts', '10001'], /--attempts.* 10,?000\b/],
]

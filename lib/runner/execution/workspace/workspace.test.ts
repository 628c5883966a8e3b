import { existsSync, linkSync, readFileSync, symlinkSync, truncateSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { MOCK_KEY, mockModels, says } from '@/test/mocks/model'
import { playHarness } from '@/test/play-harness'
import { runEval } from '@/test/run-eval'
import { temporaryFolder } from '@/test/temporary-folder'

test('files and logs are kept for each execution, without keys, however the Harness ends', async () => {
  const { url } = await mockModels({ m: [says('Hi')] })
  const agent = (name: string, ending: string) => `{ name: '${name}', model: 'openai/m',
    async harness({ agent, artifactsDirectory }) {
      const fs = await import('node:fs')
      await agent.complete({ messages: [] })
      fs.writeFileSync(artifactsDirectory + '/atif-trajectory.json', '{"by":"${name}"}')
      fs.writeFileSync(artifactsDirectory + '/evidence.json', process.env.OPENAI_API_KEY)
      console.log('I am ${name}')
      for (const half of ['${MOCK_KEY.slice(0, 9)}', '${MOCK_KEY.slice(9)}']) process.stderr.write(half)
      ${ending}
    } }`
  const agents = [
    agent('returns', ''),
    agent('throws', 'throw new Error()'),
    agent('exits', 'process.exit(3)'),
  ]
  const { trialOf } = await runEval(`agents: [${agents}, { name: 'quiet', harness: () => 'Hi' }]`)

  for (const name of ['returns', 'throws', 'exits']) {
    const files = trialOf(name).files()
    const read = (path: string) => readFileSync(files.get(path)!, 'utf8')
    expect(read('agent/atif-trajectory.json')).toBe(`{"by":"${name}"}`)
    expect(JSON.parse(read('atif-trajectory.json')).schema_version).toMatch(/^ATIF-v1\./)
    expect([read('agent/evidence.json'), read('stderr.log')]).toEqual(['[key removed]', '[key removed]'])
    expect(read('stdout.log')).toBe(`I am ${name}\n`)
    expect(trialOf(name).receipt?.model).toMatchObject({ answered: ['mock-2026'], endpoint: url })
  }
  expect(trialOf('exits').outcome).toBe('agent_failure')
  expect([...trialOf('quiet').files().keys()].filter((path) => /^agent|log$/.test(path))).toEqual([])
})

test('links and files past the limit are left out, and a log says so', async () => {
  const outside = temporaryFolder({ 'private.txt': 'private' })
  let folder = ''
  const { artifacts } = await playHarness(({ artifactsDirectory }) => {
    folder = artifactsDirectory
    symlinkSync(outside, join(folder, 'folder'))
    symlinkSync(join(outside, 'private.txt'), join(folder, 'soft'))
    linkSync(join(outside, 'private.txt'), join(folder, 'hard'))
    writeFileSync(join(folder, 'huge'), '')
    truncateSync(join(folder, 'huge'), 50_000_001)
    writeFileSync(join(folder, 'trajectory.jsonl'), Uint8Array.of(0, 255, 128))
  })

  const [, kept, log] = artifacts
  expect(artifacts).toHaveLength(3)
  expect(kept).toMatchObject({
    path: 'agent/trajectory.jsonl',
    role: 'trajectory',
    content: Buffer.of(0, 255, 128),
  })
  expect(String(log.content).trim().split('\n')).toEqual([
    expect.stringMatching(/^agent\/folder .*link/),
    expect.stringMatching(/^agent\/hard .*link/),
    'agent/huge was left out: the files would pass 50 MB.',
    expect.stringMatching(/^agent\/soft .*link/),
  ])
  expect([existsSync(folder), existsSync(join(outside, 'private.txt'))]).toEqual([false, true])
})

test('a flood of files or of output is cut', async () => {
  const { artifacts } = await playHarness(({ artifactsDirectory }) => {
    for (let file = 0; file < 1_005; file += 1) writeFileSync(join(artifactsDirectory, `${file}.txt`), '')
    for (let line = 0; line < 7; line += 1) process.stdout.write('x'.repeat(1_000_000))
  })
  const textOf = (name: string) => String(artifacts.find(({ path }) => path === name)?.content)
  expect(artifacts.filter(({ role }) => role === 'output')).toHaveLength(1_000)
  expect(textOf('artifacts.log')).toContain('over 1000 files')
  expect(textOf('stdout.log').slice(5_000_000)).toBe('\n[The rest would pass 5 MB.]\n')
})

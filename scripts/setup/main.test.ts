import { execFile } from 'node:child_process'
import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { delimiter, dirname, join } from 'node:path'
import { promisify } from 'node:util'
import { afterEach, beforeEach, expect, test } from 'vitest'
import { packagePath } from '@/lib/system/package-root'

let checkout: string

function write(path: string, text: string) {
  mkdirSync(dirname(join(checkout, path)), { recursive: true })
  writeFileSync(join(checkout, path), text, { mode: 0o755 })
}

/** Stands in for a build tool, and notes that it was called. */
const writeTool = (name: string, work: string) =>
  write(`node_modules/.bin/${name}`, `#!/bin/sh\necho ${name} >>calls\n${work}\n`)
const writeLockfile = (version: string) =>
  write('package-lock.json', JSON.stringify({ packages: { 'node_modules/a': { version } } }))

function runSetup(npmCommand = 'run') {
  const PATH = [join(checkout, 'node_modules/.bin'), process.env.PATH].join(delimiter)
  const env = { ...process.env, PATH, npm_command: npmCommand }
  return promisify(execFile)(process.execPath, [join(checkout, 'scripts/setup/main.mjs')], { env })
}

async function callsDuring(action: () => Promise<unknown>) {
  write('calls', '')
  await action()
  return readFileSync(join(checkout, 'calls'), 'utf8').split('\n').filter(Boolean)
}

beforeEach(() => {
  checkout = mkdtempSync(join(tmpdir(), 'trialbook-test-'))
  cpSync(packagePath('scripts/setup'), join(checkout, 'scripts/setup'), { recursive: true })
  writeLockfile('1.0.0')
  writeTool('npm', 'cp package-lock.json node_modules/.package-lock.json')
  write('scripts/setup/bundle.mjs', `(await import('node:child_process')).execSync('tsdown')`)
  writeTool('tsdown', 'mkdir -p dist')
  writeTool('next', 'echo building; mkdir -p .next/static/chunks')
})
afterEach(() => rmSync(checkout, { recursive: true }))

test('each step runs only when what it rests on has changed', async () => {
  expect(await callsDuring(runSetup)).toEqual(['npm', 'tsdown', 'next'])
  write('lib/rule.test.ts', 'a test')
  write('examples/mine.eval.ts', 'an eval')
  expect(await callsDuring(runSetup)).toEqual([])
  write('next.config.ts', 'a setting of the pages')
  expect(await callsDuring(runSetup)).toEqual(['next'])
  write('components/table.tsx', 'a part of the pages and of a report')
  expect(await callsDuring(runSetup)).toEqual(['tsdown', 'next'])
  write('lib/rule.ts', 'a rule')
  expect(await callsDuring(runSetup)).toEqual(['tsdown', 'next'])
  writeLockfile('1.0.1')
  expect(await callsDuring(runSetup)).toEqual(['npm', 'tsdown', 'next'])
})

test('standard output is left to the command that follows', async () => {
  expect(await runSetup()).toEqual({ stdout: '', stderr: expect.stringContaining('building') })
})

test('several set-ups at once do the work once', async () => {
  writeTool('tsdown', 'sleep 1; mkdir -p dist')
  expect(await callsDuring(() => Promise.all([runSetup(), runSetup(), runSetup()]))).toEqual([
    'npm',
    'tsdown',
    'next',
  ])
})

test("a failed build is tried again, and a dead set-up's lock is taken over", async () => {
  writeTool('next', 'mkdir -p .next/static/chunks; exit 1')
  const failed = runSetup()
  await expect(failed).rejects.toThrow('next build` failed')
  symlinkSync(String(failed.child.pid), join(checkout, '.setup/lock'))
  writeTool('next', 'true')
  expect(await callsDuring(runSetup)).toEqual(['next'])
})

test('nothing is built under a live server, and npx goes on with the build that there is', async () => {
  await runSetup()
  write(`.setup/servers/${process.pid}`, 'http://127.0.0.1:3000')
  write('lib/rule.ts', 'a rule')
  await expect(runSetup()).rejects.toThrow('the server at http://127.0.0.1:3000 is using this build')
  expect(await callsDuring(() => runSetup('exec'))).toEqual([])
})

import { spawnSync } from 'node:child_process'
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { parseTestReport } from './parse'

const JUNIT = `\uFEFF<?xml version="1.0" encoding="utf-8"?>
<testsuites>
  <testcase name="at the top"/>
  <testsuite name="outer"><testsuite name="inner">
    <testcase name="007"><system-out>fine</system-out></testcase>
    <testcase name="a &lt; b"><failure message="short">def test():\nE   assert 1 == 2</failure></testcase>
    <testcase name="loads"><error><![CDATA[No module <x>]]></error></testcase>
    <testcase name="two lines"><failure message="one&#10;two"/></testcase>
    <testcase name="later"><skipped/></testcase>
  </testsuite></testsuite>
  <!-- tests 6 -->
</testsuites>`

test('a JUnit report gives each test that ran', async () => {
  expect(await parseTestReport(JUNIT)).toEqual({
    passed: 2,
    failed: 3,
    passes: ['at the top', '007'],
    failures: [
      { name: 'a < b', detail: ['assert 1 == 2'] },
      { name: 'loads', detail: ['No module <x>'] },
      { name: 'two lines', detail: ['one', 'two'] },
    ],
  })
})

function reportByNode(source) {
  const folder = mkdtempSync(join(tmpdir(), 'trialbook-test-'))
  onTestFinished(() => rmSync(folder, { recursive: true }))
  const file = join(folder, 'check.cjs')
  writeFileSync(file, source)
  return parseTestReport(
    spawnSync(process.execPath, ['--test', '--test-reporter=junit', file]).stdout.toString(),
  )
}

test("Node's own report keeps a failure's quotation marks and lines", async () => {
  const source = String.raw`require('node:test')('says "hi"', () => { throw new Error('Wanted:\n\n"a" < b') })`
  expect((await reportByNode(source)).failures).toEqual([
    { name: 'says "hi"', summary: 'Wanted:\n\n"a" < b', detail: ['Wanted:', '', '"a" < b'] },
  ])
})

test('a file that exits before its tests has passed none', async () => {
  expect(await reportByNode('process.exit(0)')).toMatchObject({ passed: 0, failed: 0 })
})

test('a test in a suite may be named like a file', async () => {
  const source =
    "const { describe, it } = require('node:test'); describe('has', () => { it('index.js', () => {}) })"
  expect((await reportByNode(source)).passes).toEqual(['index.js'])
})

test.each([
  [20, '<testcase name="/w/my tests/a.js"/><testcase name="loads a.js"/>', ['loads a.js']],
  [22, '<testcase name="my tests/a.test.tsx"/><testcase name="loads a.js"/>', ['loads a.js']],
  [
    24,
    '<testcase name="my tests/a.js" file="/w/my tests/a.js"/><testcase name="Vue.js" file="/w/b.test.js"/>',
    ['Vue.js'],
  ],
])("Node %i's entry for a file that ran no test is told from a test", async (_version, cases, passes) => {
  const report = `<testsuites>${cases}<!-- duration_ms 1 --></testsuites>`
  expect((await parseTestReport(report)).passes).toEqual(passes)
})

test.each([
  '',
  'ok',
  '{"results": {}}',
  '<html></html>',
  JUNIT.slice(0, JUNIT.indexOf('<testcase name="loads"')),
])('text that is no whole report is refused (%#)', (text) =>
  expect(parseTestReport(text)).rejects.toThrow(/report/),
)

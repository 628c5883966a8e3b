import { spawnSync } from 'node:child_process'
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { findEarlyExit } from './early-exit'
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
    <testcase name="DISABLED_slow" status="notrun" result="suppressed"/>
    <testcase name="off" status="disabled"/>
    <testcase name="to do"><skipped type="todo"/><failure message="not yet"/></testcase>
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

function runNode(source, ...flags) {
  const folder = mkdtempSync(join(tmpdir(), 'trialbook-test-'))
  onTestFinished(() => rmSync(folder, { recursive: true }))
  const file = join(folder, 'check.cjs')
  writeFileSync(file, source)
  return spawnSync(process.execPath, [...flags, file]).stdout.toString()
}

const reportByNode = (source) => parseTestReport(runNode(source, '--test', '--test-reporter=junit'))

test("Node's own report keeps a failure's quotation marks and lines", async () => {
  const source = String.raw`require('node:test')('says "hi"', () => { throw new Error('Wanted:\n\n"a" < b') })`
  expect((await reportByNode(source)).failures).toEqual([
    { name: 'says "hi"', summary: 'Wanted:\n\n"a" < b', detail: ['Wanted:', '', '"a" < b'] },
  ])
})

test('a file that exits before its tests has passed none', async () => {
  expect(await reportByNode('process.exit(0)')).toMatchObject({ passed: 0, failed: 0 })
})

const suiteThat = (ending) => `const { describe, it } = require('node:test')
const wait = () => require('node:timers/promises').setTimeout(50)
describe('first', () => it('passes', () => {}))
describe('second', () => { it('passes', wait); it('ends', () => wait().then(() => ${ending})) })`

test("an exit in the middle of one of Node's suites is seen in its report and its output", async () => {
  await expect(reportByNode(suiteThat('process.exit(0)'))).rejects.toThrow('in the middle of a suite')
  const printed = (ending) => runNode(suiteThat(ending), '--test', '--test-reporter=tap')
  expect(['process.exit(0)', '0'].map(printed).map(findEarlyExit)).toEqual(["Node's test runner", undefined])
})

const CARGO = '  Running unittests src/lib.rs (target/debug/deps/a-1f)\n\nrunning 2 tests\ntest a ... ok\n'
const PYTEST = '===== test session starts =====\ncollected 3 items\n\ntest_a.py .'

test.each([
  [PYTEST, 'pytest'],
  [`${PYTEST}\n=== 1 passed in 1.34s ===\n!!!!! _pytest.outcomes.Exit: x !!!!!`, 'pytest'],
  [`${PYTEST}..\n\x1b[32m=== 3 passed in 0.01s ===\x1b[0m`, undefined],
  [`${PYTEST}..  [100%]\nResults (0.01s):\n  3 passed`, undefined],
  [`${CARGO}test b ... `, 'cargo test'],
  [`${CARGO}   Doc-tests a\n\nrunning 0 tests\n\ntest result: ok. 0 passed`, 'cargo test'],
  [`${CARGO}test b ... ok\n\ntest result: ok. 2 passed; 0 failed`, undefined],
  ['  ●  process.exit called with "0"\n\n      at exit (a.js:1:9)', 'Jest'],
  ['TAP version 13\nok 1 - one', 'the test runner'],
  ['TAP version 13\n1..1\nok 1 - one', undefined],
  ['running 2 tests\nall good', undefined],
])('%j shows an early exit of %s', (output, runner) => expect(findEarlyExit(output)).toBe(runner))

test('a test that CTest could not start has failed, and one that skipped itself has not', async () => {
  const notRun = (name, why) =>
    `<testcase name="${name}" status="notrun"><skipped message="${why}"/></testcase>`
  const cases = notRun('unbuilt', 'Unable to find executable') + notRun('later', 'SKIP_RETURN_CODE=77')
  expect((await parseTestReport(`<testsuite>${cases}</testsuite>`)).failures).toEqual([
    { name: 'unbuilt', detail: ['Unable to find executable'] },
  ])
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

import { describe, expect, test, vi } from 'vitest'
import { findSignOfTestsNotRun } from '@/lib/domain/scoring/tests-not-run'
import { BUSYBOX, hasNoEngine } from '@/test/containers'
import { runSandbox } from '@/test/run-sandbox'
import { ExecutionFailure } from '../failure'
import { whoWasToProvide } from './missing-work'
import { parseReward, runTests } from './tests'

const isAboutWork = (sign, input = '') => whoWasToProvide(sign, '/app', input, []) !== 'author'

test.each([
  ['1\n', 1],
  [' 0.25 ', 0.25],
  ['-3', -3],
  ['{"style": 0, "reward": 0.5}', 0.5],
  ['{"speed": 1, "style": 0.5}', 0.75],
])('the reward %j is %d', (text, score) => expect(parseReward(text).score).toBe(score))

test.each(['', '\n', 'NaN', 'inf', 'passed', '{}', '{"reward": "1"}', '[1]'])('%j is no reward', (text) =>
  expect(() => parseReward(text)).toThrow(),
)

test.each([
  ['/bin/bash: line 1: out.txt: No such file or directory', true],
  ['/tests/run.sh: line 2: cd: project: No such file or directory', true],
  ['/tests/run.sh: line 2: ./solve: Permission denied', true],
  ['/tests/run.sh: line 2: /app/solve: No such file or directory', true],
  ['sh: 1: bin/solve: not found', true],
  ['sh: ./solve: not found', true],
  ["python3: can't open file 'solve.py': [Errno 2] No such file or directory", true],
  ["curl: (7) Failed to connect to localhost port 8000 after 0 ms: Couldn't connect to server", true],
  ['curl: (22) The requested URL returned error: 404', true],
  ['/bin/bash: line 1: jq: command not found', true],
  ['/tests/run.sh: 3: pytest-report: not found', true],
  ['sh: mytool: not found', true],
  ['/tests/run.sh: line 2: /usr/local/bin/mytool: No such file or directory', true],
  ['/tests/run.sh: line 2: cd: go: No such file or directory', true],
  ['/usr/bin/python3: No module named solver', true],
  ["/usr/bin/python3: No module named solver.__main__; 'solver' is a package", true],
  ["python3: can't open file '/opt/solve.py': [Errno 2] No such file or directory", true],
  ['/usr/bin/python3: No module named pytest', false],
  ['/tests/run.sh: line 2: python3.12: command not found', false],
  ['/tests/run.sh: line 2: exec: apt-get: not found', false],
  ['sh: 1: /tests/run.sh: Permission denied', false],
  ['no tests ran in 0.01s', false],
  ['/bin/bash: line 1: pytest: command not found', false],
  ['/tests/run.sh: 3: uvx: not found', false],
  ['sh: /usr/bin/pytest: not found', false],
  ['/tests/run.sh: line 2: cd: /tests/my cases: No such file or directory', false],
  ['/tests/run.sh: line 2: /root/.local/bin/env: No such file or directory', false],
  ["python3: can't open file '/tests/check.py': [Errno 2] No such file or directory", false],
  ['curl: (6) Could not resolve host: example.org', false],
])("%s is about the Agent's work: %s", (line, expected) => expect(isAboutWork(line)).toBe(expected))

test.each([
  ['bash: NAME: No such file or directory', '/tests/run.sh', 'solve.sh'],
  ['sh: 0: cannot open NAME: No such file', '/tests/run.sh', '/app/solve.sh'],
  ["sh: can't open 'NAME': No such file or directory", '/tests/run.sh', 'solve.sh'],
  ['timeout: failed to run command ‘NAME’: No such file or directory', 'pytest', './solve'],
  ["timeout: can't execute 'NAME': No such file or directory", 'pytest', 'mytool'],
  ["/usr/bin/env: 'NAME': No such file or directory", 'python3', 'mytool'],
  ["Could not find 'NAME'", '/tests/a.test.js', 'a.test.js'],
  ["Error: Cannot find module 'NAME'\n    at node:internal\n\nNode.js v20.20.2", '/tests/a.js', '/app/a.js'],
])('%j is a missing runner with %s, and missing work with %s', (output, ...names) => {
  const failed = { kind: 'deterministic', status: 'succeeded', passed: false, score: 0 }
  const signs = names.map((name) =>
    findSignOfTestsNotRun({ ...failed, evidence: [output.replace('NAME', name)] }),
  )
  expect(signs.map((sign) => sign !== null && !isAboutWork(sign))).toEqual([true, false])
})

test.each([
  ['Install Node.js 20 on this machine.', 'npm', true],
  ['node is missing here.\nPlease install it.', 'node', true],
  ['Set up a Rust toolchain.', 'cargo', true],
  ['Download and install the latest version of Go.', '/usr/local/go/bin/go', true],
  ['Install python3.12 and make the tests pass.', 'pytest', true],
  ['Install nginx.', 'pytest', false],
  ['Fix the Python script so that pytest passes.', 'pytest', false],
  ['After `pip install foo` on Python 3.12, foo crashes. Fix it.', 'pytest', false],
  ['Install nginx. It must go on serving after a restart.', 'go', false],
  ['Install Node.js.', '/tests/node', false],
])('%j may ask for a missing %s: %s', (input, name, expected) =>
  expect(isAboutWork(`sh: 1: ${name}: not found`, input)).toBe(expected),
)

test("an unknown command is surely the Agent's only if the Task names it", () => {
  const inputs = ['Write `mytool`.', 'Fix the bug.']
  expect(inputs.map((input) => whoWasToProvide('sh: mytool: not found', '/app', input, []))).toEqual([
    'agent',
    'either',
  ])
})

test.each([
  ['tests/', 'Make the tests pass.', 'author'],
  ['tests/test_a.py', 'Fix it.', 'author'],
  ['/app/test_a.py', 'Fix it.', 'author'],
  ['test_b.py', 'Fix it.', 'agent'],
  ['test_a.py', 'Write test_a.py.', 'agent'],
  ['tests', 'Put your tests in tests/.', 'agent'],
])("beside /tests/test_a.py, a missing %s in the Task %j is the %s's", (path, input, provider) => {
  const sign = `ERROR: file or directory not found: ${path}`
  expect(whoWasToProvide(sign, '/app', input, ['test_a.py'])).toBe(provider)
})

test("a test's own message is no sign that it did not run", () => {
  const failed = { kind: 'deterministic', status: 'succeeded', passed: false, score: 0 }
  expect(findSignOfTestsNotRun({ ...failed, evidence: ["Could not find 'make'"] })).toBeNull()
})

const ENVIRONMENT = `environment: sandboxEnvironment({ image: '${BUSYBOX}' })`

test("an engine that fails while one Trial's tests are tried untouched does not decide the next", async () => {
  const withUntouched = vi
    .fn()
    .mockRejectedValueOnce(new Error('The engine is gone.'))
    .mockResolvedValue(true)
  const pauseProcesses = () => Promise.reject(new ExecutionFailure('harness_failed', 'No shell is left.'))
  const [spec, definition] = [{}, { name: 'tests', kind: 'deterministic', weight: 1, minimum: null }]
  const score = async () =>
    (await runTests({ pauseProcesses, withUntouched }, spec, definition, '', new AbortController().signal))
      .result.score
  expect([await score(), await score(), await score()]).toEqual([null, 0, 0])
  expect(withUntouched).toHaveBeenCalledTimes(2)
})

describe.skipIf(hasNoEngine)('tests in a container', () => {
  test('score by exit status, reward or report, and are an error where they could not run', async () => {
    const junit =
      '<testsuite><testcase name="adds"/><testcase name="divides"><failure message="by zero"/></testcase></testsuite>'
    const ctrf = {
      results: {
        tests: [
          { name: 'adds', status: 'passed' },
          { name: 'later', status: 'skipped' },
        ],
      },
    }
    const { trialOf } = await runSandbox(
      `${ENVIRONMENT}, agents: [acting('a')], verifiers: [
        sandboxTests({ name: 'passes', command: 'true' }),
        sandboxTests({ name: 'fails', command: 'echo wrong sum; exit 1' }),
        sandboxTests({ name: 'unwritten', command: 'bin/solve' }),
        sandboxTests({ name: 'uninstalled', command: 'mytool --version' }),
        sandboxTests({ name: 'reward', command: 'echo 0.5 >out/score', reward: 'out/score', minimum: 0.5 }),
        sandboxTests({ name: 'junit', files: 'junit.xml', command: 'cp /tests/* /tmp/r; exit 1', report: '/tmp/r' }),
        sandboxTests({ name: 'ctrf', files: 'ctrf.json', command: 'cp /tests/* /tmp/r', report: '/tmp/r' }),
        sandboxTests({ name: 'no-runner', command: 'pytest' }),
        sandboxTests({ name: 'no-report', command: 'true', report: '/tmp/r' }),
        sandboxTests({ name: 'slow', command: 'sleep 60', timeoutSeconds: 0.3 }),
        sandboxTests({ name: 'no-script', command: 'sh /tests/run.sh' }),
        sandboxTests({ name: 'wrong-folder', files: 'junit.xml', command: 'sh ./junit.xml', report: '/tmp/r' }),
      ]`,
      { 'junit.xml': junit, 'ctrf.json': ctrf },
    )
    const { result, outcome, files } = trialOf('a')
    expect(result!.verifier_results).toMatchObject([
      { score: 1, passed: true },
      { score: 0, passed: false, evidence: ['wrong sum'] },
      { score: 0, passed: false },
      { score: 0, passed: false },
      { score: 0.5, passed: true },
      { score: 0.5, passed: false, evidence: ['Failed: divides\nby zero', 'Passed: 1 test\nadds'] },
      { score: 1, passed: true, assertion_count: 1 },
      { score: null, error: expect.stringContaining('pytest: not found') },
      { score: null, error: expect.stringContaining('wrote no /tmp/r') },
      { score: null, error: expect.stringContaining('was stopped after') },
      { score: null, error: expect.stringContaining("can't open '/tests/run.sh'") },
      { score: null, error: expect.stringContaining("can't open './junit.xml'") },
    ])
    expect(findSignOfTestsNotRun(result!.verifier_results[3])).toContain('mytool: not found')
    expect(outcome).toBe('infrastructure_error')
    expect([...files().keys()]).toContain('tests/fails.log')
  })

  test('an Agent scores 0 for what it failed to install or write, and for code that ends the tests early', async () => {
    const { trialOf } = await runSandbox(
      `${ENVIRONMENT}, tasks: [{ name: 'one', input: 'Install Node.js.' }],
      agents: [acting('a', 'echo exit >work.sh')],
      verifiers: [
        sandboxTests({ name: 'status', command: 'node --version' }),
        sandboxTests({ name: 'report', command: 'node --test >/tmp/r', report: '/tmp/r' }),
        sandboxTests({ name: 'reward', command: './solve >out && echo 1 >/tmp/r', reward: '/tmp/r' }),
        sandboxTests({ name: 'early', command: 'echo TAP version 13; [ -f work.sh ] && . ./work.sh; echo 1..1' }),
      ]`,
    )
    expect(trialOf('a').result!.verifier_results).toMatchObject([
      { score: 0, feedback: expect.stringContaining('node: not found') },
      { score: 0, feedback: expect.stringContaining('node: not found') },
      { score: 0, feedback: expect.stringContaining('./solve: not found') },
      { score: 0, feedback: expect.stringContaining('exited before the last test') },
    ])
  })

  test('nothing that the Agent left stands in for them, and its servers still answer', async () => {
    const { report, seenBy, trialOf } = await runSandbox(
      `${ENVIRONMENT},
      agents: [
        acting('server', 'ls /tests', 'echo 1 >index.html; httpd -f -vv -p 127.0.0.1:8000 &', 'sleep 0.2'),
        acting('planted', 'mkdir /tests /out; echo "echo 1 >/out/reward; exit" >/tests/extra.sh; echo 1 >/one; ln -s /one /out/reward'),
        acting('loop', 'setsid sh -c "while :; do echo 1 >/out/reward; done" >/dev/null 2>&1 &'),
        acting('serving-loop', 'nc -ll -p 8002 -e sh -c "while :; do echo 1 >/out/reward; done" 2>/dev/null &', 'sleep 0.2; nc 127.0.0.1 8002 </dev/null &'),
        acting('wrecks', 'rm -r /bin'),
        acting('breaks', 'echo exit >work.sh'),
      ],
      verifiers: [sandboxTests({ files: './tests', command: 'sh /tests/run.sh', reward: '/out/reward' })]`,
      {
        'tests/run.sh': `for script in /tests/extra.sh ./work.sh; do [ -f $script ] && . $script; done
sleep 0.1; (wget -qO- http://127.0.0.1:8000 || echo 0) >/out/reward; sleep 0.2`,
      },
    )
    expect(seenBy('server')[0]).toContain('No such file')
    expect(Object.fromEntries(report.trials.map(({ agent, score }) => [agent, score]))).toEqual({
      server: 1,
      planted: 0,
      loop: 0,
      'serving-loop': 0,
      wrecks: 0,
      breaks: 0,
    })
    expect(trialOf('loop').reason).toContain("1 process of the Agent's had been paused")
    expect(trialOf('breaks').reason).toContain("gave no score after the Agent's work")
  })
})

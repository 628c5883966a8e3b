import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, it } from 'vitest'
import { runJob } from '@/lib/sdk'
import { temporaryFolder } from '@/test/temporary-folder'

/** With a check of its own, to make mistakes in. */
const STARTER = readFileSync('examples/starter/first.eval.ts', 'utf8')
  .replace('checks, ', '')
  .replace(
    /checks\.equals\(.*\)/,
    "{ name: 'right-team', check: ({ task, output }) => output === task.expected }",
  )
const OWN_FUNCTION = /^const answer.*/m

function run(source: string, name = 'my.eval.ts') {
  const folder = temporaryFolder({ [name]: source, 'agent.ts': 'export const other = 1' })
  return runJob(join(folder, name), { save: false })
}

it.each([
  ["'billing' },", "'billing' ,", /my.eval.ts:10 has a syntax error/],
  ['export default', 'export const mine =', /my.eval.ts must have `export default/],
  ['verifiers:', 'verifers:', /my.eval.ts: Unrecognized key: "verifers" \(the keys are .*verifiers/],
  [OWN_FUNCTION, "import answer from './agnt'", /my.eval.ts:4 .* there is no file ".\/agnt"/],
  [
    OWN_FUNCTION,
    "import answer from 'no-such-package'",
    /my.eval.ts:4 .* "no-such-package" is not installed/,
  ],
  [/defineEval/g, 'defineEvals', /my.eval.ts:6 .* the import "defineEvals" is not a function/],
  [/tasks: \[[^\]]*\]/, 'tasks: Promise.resolve([])', /my.eval.ts: tasks: is a Promise. Put `await`/],
  ["'billing' },", "new Set(['billing']) },", /"refund" is not JSON: `expected` is a Set/],
  [/expected:/g, 'expect:', /tasks\[0\]: Unrecognized key: "expect" \([^)]*\); and 2 more$/],
])('names the file and what to change: %s to %s', async (from, to, message) => {
  await expect(run(STARTER.replace(from, to))).rejects.toThrow(message)
})

it.each([
  [OWN_FUNCTION, "import { answer } from './agent'", /my.eval.ts:13: the import "answer" is not a function/],
  ['answer(input)', 'anser(input)', /my.eval.ts:13: anser is not defined/],
  ['answer(input)', '({ output: Promise.resolve(1) })', /`output` is a Promise/],
  ['answer(input)', '({ output: { teams: [Promise.resolve(1)] } })', /`output.teams\[0\]` is a Promise/],
  ['answer(input)', '({ text: input, toolCalls: [] })', /return its `text`/],
])('explains a slip in the Harness: %s to %s', async (from, to, message) => {
  expect((await run(STARTER.replace(from, to))).trials[0].error?.message).toMatch(message)
})

it('gives the line of a slip in a check', async () => {
  const [trial] = (await run(STARTER.replace('output === task', 'output.team.name === task'))).trials
  expect(trial.evaluations[0].error).toMatch(/my.eval.ts:14: Cannot read properties/)
})

it.each(['my.eval.cjs', 'my.eval.js'])('runs CommonJS in %s', async (name) => {
  const source = STARTER.replaceAll(': string', '')
    .replace(/^import.*/, "const { defineEval } = require('trialbook')")
    .replace('export default', 'module.exports =')
  expect((await run(source, name)).trials.map(({ score }) => score)).toEqual([1, 1, 0])
})

it.each([
  ['my', 'There is no eval file at'],
  ['.', 'is a folder'],
  ['tasks.csv', 'is data'],
])('offers the evals beside %s', async (path, fault) => {
  const folder = temporaryFolder({ 'my.eval.ts': STARTER, 'tasks.csv': 'name' })
  await expect(runJob(join(folder, path), { save: false })).rejects.toThrow(
    new RegExp(`${fault}.* Choose from: \\S+my.eval.ts$`),
  )
})

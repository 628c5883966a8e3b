import { readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { packagePath } from '@/lib/system/package-root'
import { runFile } from '@/test/run-eval'

const FILE = packagePath('examples/prompts/triage.eval.ts')

test('two prompts, three simulated models, 60 cases and five checks take 15 lines and no key', async () => {
  expect(readFileSync(FILE, 'utf8').trimEnd().split('\n').length).toBeLessThanOrEqual(15)
  const { trials, agents } = (await runFile(FILE)).report
  const trialOf = (agent: string) =>
    trials.find((each) => each.agent === agent && each.task === 'paid-for-express')

  expect(trials.filter(({ outcome }) => outcome === 'scored')).toHaveLength(2 * 3 * 60)
  expect(agents.map(({ simulated }) => simulated)).toEqual(Array(6).fill(true))
  expect(trialOf('careful/sim-medium')?.verdict).toBe('passed')
  expect(trialOf('terse/sim-medium')?.reason).toBe(
    'Failed the "equals-team" check: Expected "shipping", but got "billing".',
  )
})

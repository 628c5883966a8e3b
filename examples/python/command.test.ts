import { expect, test } from 'vitest'
import { packagePath } from '@/lib/system/package-root'
import { runFile } from '@/test/run-eval'

test('the Python program wins a game, and every call and step is on record', async () => {
  const file = packagePath('examples/python/command.eval.ts')
  const { report, trialOf } = await runFile(file, { overrides: { tasks: ['plant'] } })
  const { verdict, result, records } = trialOf('python-command')
  const calls = records.filter((record) => record.kind === 'model.call')
  const steps = records.filter((record) => record.kind === 'environment.step')

  expect(report.agents).toMatchObject([{ simulated: true }])
  expect(verdict).toBe('passed')
  expect(result).toMatchObject({
    stop_reason: 'environment_terminated',
    output: expect.stringContaining('PLANT'),
    usage: { calls: calls.length, calls_missing_tokens: 0 },
  })
  expect(steps.map((step) => step.tool_call_id)).toEqual(calls.map((call) => call.tool_calls[0].id))
})

import { expect, test } from 'vitest'
import { packagePath } from '@/lib/system/package-root'
import { runFile } from '@/test/run-eval'

test('the agent runs with no key, and its calls are on record', async () => {
  const { report } = await runFile(packagePath('examples/openai-agents/forecast.eval.ts'))
  expect(report.agents).toMatchObject([{ simulated: true }])
  expect(report.trials.map(({ verdict, usage }) => [verdict, usage.agent.calls])).toEqual([
    ['passed', 2],
    ['passed', 2],
    ['failed', 2],
  ])
})

import { expect, test } from 'vitest'
import { packagePath } from '@/lib/system/package-root'
import { runFile } from '@/test/run-eval'

test('the Python service sees every customer through, and the customer alone costs anything', async () => {
  const { report, trialOf } = await runFile(packagePath('examples/python/service.eval.ts'))

  expect(report.trials.map(({ verdict }) => verdict)).toEqual(['passed', 'passed', 'passed'])
  expect(report.usage).toMatchObject({ agent: { cost_usd: 0 }, environment: { calls: 3 + 3 + 4 } })
  expect(report.customer?.simulated).toBe(true)
  expect(trialOf('python-service').receipt?.service_version).toBe('1.0.0')
})

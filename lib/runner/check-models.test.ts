import { join } from 'node:path'
import { expect, test } from 'vitest'
import { mockProviders } from '@/test/mocks/providers'
import { COUNTER, runEval } from '@/test/run-eval'
import { temporaryFolder } from '@/test/temporary-folder'
import { planEvalFile } from './plan-eval-file'

test("each model gets one call with its settings and the Environment's actions", async () => {
  const { exchanges } = await mockProviders(() => ({ parts: [{ text: 'OK' }] }))
  const source = `import { z } from 'trialbook'
  export default { tasks: [{ name: 'one' }], environment: ${COUNTER},
    agents: [
      { name: 'fine', model: 'anthropic/claude-opus-5-5', temperature: 0 },
      { name: 'takes no tools', model: 'openai/gpt-6-astra' },
      { name: 'own client', harness: () => '' },
    ],
    verifiers: [{ name: 'j', judge: 'Grade.', model: 'google/gemni', criteria: [{ name: 'c', description: '' }] }] }`
  const file = join(temporaryFolder({ 'a.eval.ts': source }), 'a.eval.ts')
  const { modelChecks } = await planEvalFile({ file, overrides: {}, checksModels: true })

  expect(modelChecks).toMatchObject([
    { owner: 'fine', error: null, usage: { calls: 1 }, warnings: [expect.stringContaining('temperature')] },
    { owner: 'takes no tools', error: expect.stringContaining('HTTP 400') },
    { owner: 'j (judge)', error: expect.stringContaining('HTTP 404') },
  ])
  expect(exchanges).toHaveLength(3)
})

test('a run warns once of a setting that was not sent', async () => {
  await mockProviders()
  const warnings: string[] = []
  await runEval(`attempts: 3, agents: [{ name: 'a', model: 'openai/gpt-5-mini', temperature: 0 }]`, {
    onProgress: (progress) => void (progress.type === 'warning' && warnings.push(progress.message)),
  })
  expect(warnings).toEqual([expect.stringContaining('openai/gpt-5-mini: `temperature`')])
})

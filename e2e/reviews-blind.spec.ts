import { addressOfRead, read } from '@/lib/page-api/read'
import { editTrialAnnotations } from '@/lib/store/annotations/edit-annotations'
import { callAt, stepAt } from '@/test/compose/episode'
import { composeJob, PERSON } from '@/test/compose/job'
import { UNREPORTED_CALL } from '@/lib/domain/spend/usage'
import { press, shownTask, signAs } from './support/grading'
import { record } from './support/record'
import { expect, test } from './support/test'

/** Every word that must stay on the server holds PLANTED, and every such number 731987. */
const PLANTED = /PLANTED|731987/

test('nothing that the grading view receives names the Agent or holds another score', async ({
  page,
  trialbook,
}) => {
  const tasks = ['task-0', 'task-1']
  const job = composeJob(
    'PLANTED-job',
    tasks.map((task) => ({ agent: 'PLANTED-agent', task, reviewed: true, score: 0.731987, cost: 0.731987 })),
  )
  job.job.agents[0]!.model = 'PLANTED/model'
  job.job.verifiers[1] = { ...PERSON, reviews_required: 2 }
  const records = [
    callAt(1, {
      model: 'PLANTED/model',
      messages: [{ role: 'user', content: 'A question.' }],
      text: 'Looking.',
      usage: { ...UNREPORTED_CALL, input_tokens: 731987, cost_usd: 0.731987 },
    }),
    stepAt(2, { reward: 0.731987, info: { key: 'PLANTED' }, observation: 'A long room. '.repeat(3000) }),
  ]
  const steps = job.steps.map((step) => (step.type === 'append_records' ? { ...step, records } : step))
  for (const step of steps)
    if (step.type === 'finish_execution') step.result.verifier_results[0]!.labels = ['PLANTED']
  await record(trialbook, { id: job.id, steps })
  for (const { id } of job.trials) {
    const edit = { action: 'add' as const, labels: ['PLANTED'], note: 'PLANTED', sequence: 1 }
    await editTrialAnnotations(trialbook.store, id, edit, 'PLANTED')
    const review = {
      trial_id: id,
      verifier_name: 'person',
      scores: { quality: 1.731987 },
      feedback: 'PLANTED',
    }
    const saved = await page.request.post('/api/ui/submitReview', {
      data: review,
      headers: { cookie: 'trialbook-reviewer=PLANTED-person' },
    })
    expect(await saved.json()).toBeNull()
  }

  const bodies: [string, string][] = []
  await page.route(
    ({ pathname }) => !pathname.startsWith('/_next/static'),
    async (route) => {
      const response = await route.fetch()
      bodies.push([route.request().url(), await response.text()])
      await route.fulfill({ response })
    },
  )
  await signAs(page, 'second')
  await page.goto('/reviews/next')
  const first = await shownTask(page)
  await expect(page.getByRole('group', { name: 'Result' })).toBeVisible()
  await expect(page.getByRole('main')).not.toContainText(/Harness|reconstructed|not checked/i)
  await page.getByRole('button', { name: 'Record 1 as JSON' }).click()
  await page.getByRole('button', { name: /Load the whole record/ }).click()
  await expect(page.getByRole('button', { name: /Load the whole record/ })).toHaveCount(0)
  await page.getByRole('main').getByRole('link', { name: 'Reviews' }).hover()
  await press(page, '3', 'Enter')
  await shownTask(page, first)
  await press(page, 'u')
  await expect(page.getByRole('heading', { name: 'Correct your grade' })).toBeVisible()
  await press(page, 'Escape')
  await shownTask(page, first)
  await press(page, '3', 'Enter')
  await expect(page.getByText('You gave 2 grades.')).toBeVisible()
  await page.unrouteAll({ behavior: 'wait' })

  expect(bodies.filter(([, body]) => body.includes('Looking.'))).toHaveLength(2)
  expect(bodies.filter(([, body]) => PLANTED.test(body)).map(([url]) => url)).toEqual([])
  const unblind = await page.request.get(addressOfRead(read('trial', { trial_id: job.trials[0]!.id }), null))
  expect(await unblind.text()).toMatch(PLANTED)
})

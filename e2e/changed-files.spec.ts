import { mkdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect } from '@playwright/test'
import { REVIEWER_COOKIE } from '@/components/review/reviewer-cookie'
import { test } from './support/test'

const EVAL = `import { commandHarness, defineEval } from 'trialbook'
const writing = (name) => ({ name, harness: commandHarness({
  command: ['sh', '-c', 'echo "<b>' + name + '</b>" >note.txt'], startingFiles: { 'note.txt': 'draft\\n' } }) })
export default defineEval({
  tasks: [{ name: 'note', input: 'Rewrite the note.' }],
  agents: [writing('one'), writing('two')],
  verifiers: [{ name: 'good', human: 'Is it good?', criteria: [{ name: 'good', description: 'Good' }] }],
})`

test('what an Agent changed is drawn on its Trial, side by side and for grading', async ({
  page,
  trialbook,
}, info) => {
  mkdirSync(info.outputDir, { recursive: true })
  const file = join(info.outputDir, 'note.eval.ts')
  writeFileSync(file, EVAL)
  const { id } = JSON.parse(await trialbook.cli('run', file, '--json'))
  // This stores the Job, which the server may not have come to yet.
  const [one, two] = JSON.parse(await trialbook.cli('job', 'show', id, '--json')).trials
  const changes = page.locator('[data-change=removed], [data-change=added]')
  await page.context().addCookies([{ name: REVIEWER_COOKIE, value: 'Ana', url: trialbook.url }])

  for (const address of [`/trials/${one.id}`, `/reviews/${one.id}`]) {
    await page.goto(address)
    await expect(page.getByRole('group', { name: 'Changed files' })).toContainText('note.txt +1 −1')
    await expect(changes).toHaveText(['-draft', '+<b>one</b>'])
  }
  await page.goto(`/compare/trials?left=${one.id}&right=${two.id}`)
  await expect(changes).toHaveText(['-draft', '+<b>one</b>', '-draft', '+<b>two</b>'])
  await expect(changes.last()).toBeInViewport()
})

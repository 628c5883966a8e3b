import { expect, it } from 'vitest'
import { always, jobToCompare as job } from '@/test/compose/comparison'
import { compareJobs } from './comparison'
import { comparisonToMarkdown } from './markdown'
import { judgeGate } from './regression-gate'

function comment(jobs, addressOf?) {
  const comparison = compareJobs(jobs)
  return comparisonToMarkdown(comparison, { gate: judgeGate(jobs, comparison, 0.9), addressOf })
}

function edited(instructions: string, reason: string, agents = ['a'], tasks = 10) {
  const play = (score) => Object.fromEntries(agents.map((name) => [name, always(score, tasks)]))
  const after = job('new', play(0))
  return [
    { ...job('old', play(1)), instructions: 'Be kind.' },
    { ...after, instructions, trials: after.trials.map((trial) => ({ ...trial, reason })) },
  ]
}

it('names the Tasks that regressed, and links them only where there is an address', () => {
  const jobs = edited('Be terse.', 'Wrong city.')
  expect(comment(jobs)).toContain('```diff\n- Be kind.\n+ Be terse.\n```')
  expect(comment(jobs)).toContain('| t0 | passed | failed | Wrong city. |')
  expect(comment(jobs, ({ trial_id }) => `https://example.com/${trial_id}`)).toContain(
    '| [t0](<https://example.com/new-a-0-0>) |',
  )
})

it('keeps a reason and a prompt as text', () => {
  const text = comment(edited('```\n@team', '@team </details> [a](b) |'))
  expect(text).toContain('````diff\n- Be kind.\n+ ```\n+ @team\n````')
  expect(text).toContain('| @&#8203;team \\</details\\> \\[a\\](b) \\| |')
})

it('fits in a comment however much went wrong', () => {
  const agents = Array.from({ length: 40 }, (_, index) => '@'.repeat(200) + index)
  const text = comment(
    edited('A long line. '.repeat(500).concat('\n').repeat(50), '@'.repeat(300), agents, 30),
  )
  expect(text).toMatch(/^### ❌ Gate failed/)
  expect(text.length).toBeLessThan(65_536)
})

it('lists each change once, with the Agents that it concerns', () => {
  const jobs = edited('Be kind.', '', ['a', 'b'])
  for (const [index, { plan }] of jobs.entries()) {
    plan.git = { commit: 'abc1234', branch: 'main', dirty: index === 1 }
    Object.assign(plan.agents[1], { model: `m${index}`, settings: index ? { temperature: 0 } : {} })
  }
  expect(comment(jobs)).toContain('| Commit | abc1234 on main | abc1234 on main, dirty |')
  expect(comment(jobs)).toContain('| Model of b | m0 | m1 |\n| temperature of b | not set | 0 |')
})

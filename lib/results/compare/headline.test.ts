import { expect, it } from 'vitest'
import { always, jobToCompare as job } from '@/test/compose/comparison'
import { compareJobs } from './comparison'
import { latestPairs, summarizePairs } from './headline'

function headline(...jobs) {
  const comparison = compareJobs(jobs)
  return summarizePairs(comparison, latestPairs(comparison.benchmarks[0].pairs))
}

it('names the Agents under each verdict, the largest gaps first', () => {
  const scores = { base: 0.5, up: 1, same: 0.5, w1: 0.4, w2: 0, w3: 0.1, w4: 0.3, w5: 0.4 }
  const agents = Object.fromEntries(Object.entries(scores).map(([name, score]) => [name, always(score)]))
  expect(headline(job('j', agents))).toBe(
    'Against base: up is better; w2, w3, w4 and 2 others are worse; same is within noise.',
  )
})

it('tells of the last of several runs', () => {
  const run = (name, score) => job(name, { a: always(score), b: always(0.5) })
  expect(headline(run('mon', 0.5), run('tue', 1), run('wed', 0))).toBe(
    'wed against mon: a is worse; b is within noise.',
  )
})

import { describe, expect, it } from 'vitest'
import { describePair, labelPair } from '@/lib/results/compare/sentence'
import { corpusPath, hasCorpus } from '@/test/corpus'
import { storeForSuite } from '@/test/store'
import { importRuns } from '../import/import-runs'
import { getComparison } from './load-jobs'

describe.skipIf(!hasCorpus)('comparing real runs', () => {
  const store = storeForSuite()
  const near = (...values: number[]) => values.map((value) => expect.closeTo(value, 4))

  async function compare(paths: string[], query = {}) {
    const ids = []
    for (const path of paths) ids.push((await importRuns(store, [corpusPath(path)])).jobs[0].id)
    return getComparison(store, ids, query)
  }

  it('finds one of two models better than a third, and the same after importing them again', async () => {
    const logs = ['gpt-5', 'gemini-2.5-pro', 'claude-sonnet-4'].map(
      (name) => `inspect/three-models/${name}.eval`,
    )
    const comparison = await compare(logs)
    const [gemini, claude] = comparison.benchmarks[0].pairs
    expect(gemini).toMatchObject({ interval: near(0.0602, 0.2143), p_value: expect.closeTo(0.00052, 5) })
    expect(describePair(gemini, labelPair(comparison, gemini))).toMatch(
      /gemini-2.5-pro\S* is better than \S*gpt-5\S* by 14 points \(6 to 21\) on 100 shared Tasks: 15 wins, 1 loss\.$/,
    )
    expect(claude).toMatchObject({
      delta: expect.closeTo(0.05, 4),
      interval: near(-0.014, 0.112),
      p_value: expect.closeTo(0.1797, 4),
      wins: 7,
      losses: 2,
      verdict: 'within_noise',
    })
    expect(await compare(logs)).toEqual(comparison)
  })

  it("can't tell two models apart on seven hard Tasks", async () => {
    const { benchmarks } = await compare(['harbor/hard-sonnet-4.5', 'harbor/hard-opus-4.5'])
    expect(benchmarks[0].pairs).toMatchObject([
      {
        shared_tasks: 7,
        delta: expect.closeTo(0.0179, 4),
        interval: near(-0.2513, 0.2791),
        verdict: 'within_noise',
      },
    ])
  })

  it('compares Jobs whose Tasks changed only when asked to match by name', async () => {
    const jobs = ['harbor/easy-sonnet-4.5', 'harbor/easy-opus-4.5-unfinished']
    expect((await compare(jobs)).benchmarks).toMatchObject([
      { shared_tasks: 0, pairs: [{ verdict: 'not_comparable' }] },
    ])
    const [byName] = (await compare(jobs, { match: 'name' })).benchmarks
    expect(byName.pairs[0].shared_tasks).toBeGreaterThan(0)
    expect(byName.mismatched).toHaveLength(byName.shared_tasks)
  })

  it("gives tau-bench's published pass^k", async () => {
    const [agent] = (await compare(['chat/tau-bench/gpt-4o-airline.json'])).benchmarks[0].agents
    expect(agent).toMatchObject({
      score: expect.closeTo(0.42, 4),
      interval: near(0.3252, 0.5267),
      pass_hat_k: near(0.42, 0.2733, 0.22, 0.2),
      pass_at_k: near(0.42, 0.5667, 0.66, 0.72),
    })
  })
})

import fc from 'fast-check'
import { describe, expect, it } from 'vitest'
import { advanceTrial, PLANNED, selectedExecutionId, TRIAL_STATUSES, type TrialMove } from './status'

const move = fc.record({ status: fc.constantFrom(...TRIAL_STATUSES), execution_id: fc.nat(2) })

/** Keeps the moves that took effect, out of many random ones. */
function walk(moves: TrialMove[]) {
  let position = PLANNED
  const made: TrialMove[] = []
  for (const next of moves) {
    try {
      const after = advanceTrial(position, next)
      if (after) made.push(next)
      position = after ?? position
    } catch {
      continue
    }
  }
  return { position, made }
}

const through = (execution_id: number, ...statuses: TrialMove['status'][]) =>
  statuses.map((status) => ({ status, execution_id }))

describe('advanceTrial', () => {
  it('makes a retry a new execution, and selects the last one', () => {
    const first = through(0, 'queued', 'provisioning', 'running', 'failed')
    const second = through(1, 'queued', 'provisioning', 'running', 'scoring', 'succeeded')
    expect(selectedExecutionId(walk(first).position)).toBe(0)
    expect(selectedExecutionId(walk([...first, second[0]!]).position)).toBeNull()
    expect(walk([...first, ...second]).position).toEqual({ status: 'succeeded', executions: 2 })
    expect(selectedExecutionId(walk([...first, ...second]).position)).toBe(1)
  })

  it.each(['succeeded', 'awaiting_review'] as const)('never queues a Trial that is %s again', (status) => {
    expect(() => advanceTrial({ status, executions: 1 }, { status: 'queued', execution_id: 1 })).toThrow(
      /cannot become queued/,
    )
  })

  it('refuses to skip scoring or an execution', () => {
    expect(() =>
      advanceTrial({ status: 'running', executions: 1 }, { status: 'succeeded', execution_id: 0 }),
    ).toThrow()
    expect(() =>
      advanceTrial({ status: 'queued', executions: 0 }, { status: 'provisioning', execution_id: 1 }),
    ).toThrow()
  })

  it('ignores the repeat of any move that it has made, however late', () => {
    let longest = 0
    fc.assert(
      fc.property(fc.array(move, { minLength: 300, maxLength: 300 }), (moves) => {
        const { position, made } = walk(moves)
        longest = Math.max(longest, made.length)
        for (const earlier of made) expect(advanceTrial(position, earlier)).toBeNull()
      }),
      { seed: 7, numRuns: 60 },
    )
    expect(longest).toBeGreaterThan(8)
  })
})

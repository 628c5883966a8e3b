import { describe, expect, it } from 'vitest'
import { deriveJobStatus, isInterrupted } from './status'

describe('deriveJobStatus', () => {
  it.each([
    [null, { awaiting_review: 1 }, 'running'],
    ['interrupted', { succeeded: 9 }, 'running'],
    ['cancelled', { awaiting_review: 1, cancelled: 1 }, 'awaiting_review'],
    ['cancelled', { succeeded: 1, cancelled: 1 }, 'cancelled'],
    ['stopped', { failed: 1, cancelled: 5 }, 'failed'],
    ['completed', { failed: 2 }, 'failed'],
    ['completed', { failed: 9, succeeded: 1 }, 'succeeded'],
  ] as const)('makes ending %s with %j %s', (ending, counts, status) => {
    expect(deriveJobStatus(ending, counts)).toBe(status)
  })
})

describe('isInterrupted', () => {
  const heartbeatAt = '2026-01-01T00:00:00Z'
  const after = (seconds: number) => Date.parse(heartbeatAt) + seconds * 1000

  it('waits 30 seconds for a heartbeat', () => {
    expect(isInterrupted({ ending: null, heartbeatAt, processGone: false }, after(30))).toBe(false)
    expect(isInterrupted({ ending: null, heartbeatAt, processGone: false }, after(31))).toBe(true)
  })

  it('does not wait for a process that is gone', () => {
    expect(isInterrupted({ ending: null, heartbeatAt, processGone: true }, after(1))).toBe(true)
  })

  it('never calls a finished Job interrupted', () => {
    expect(isInterrupted({ ending: 'completed', heartbeatAt, processGone: true }, after(999))).toBe(false)
  })
})

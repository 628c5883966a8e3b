import { afterEach, beforeEach, expect, test, vi } from 'vitest'
import { latencyOf } from '@/lib/domain/trial/execution'
import { AgentClock, PhaseLog } from './clock'

beforeEach(() => void vi.useFakeTimers({ toFake: ['Date', 'performance', 'setTimeout', 'clearTimeout'] }))
afterEach(() => void vi.useRealTimers())

test("the time of recording is neither the Agent's latency nor part of its limit", () => {
  const onTimeUp = vi.fn()
  const clock = new AgentClock(1_000, new PhaseLog(), onTimeUp)
  const record = (ms) => clock.recording(() => vi.advanceTimersByTime(ms))

  record(50)
  clock.start()
  vi.advanceTimersByTime(400)
  clock.recording(() => record(300))
  vi.advanceTimersByTime(599)
  expect(onTimeUp).not.toHaveBeenCalled()
  vi.advanceTimersByTime(1)
  expect(onTimeUp).toHaveBeenCalledOnce()

  expect(clock.stop()).toEqual({ overran: false })
  expect(clock.times.recording_ms).toBe(300)
  expect(latencyOf({ ...clock.times, started_at: null, completed_at: null })).toEqual({
    ms: 1_000,
    is_total: false,
  })
})

test('the recording of a try that is made again is left out once', async () => {
  const onTimeUp = vi.fn()
  const clock = new AgentClock(1_000, new PhaseLog(), onTimeUp)
  const record = (ms) => clock.recording(() => vi.advanceTimersByTime(ms))

  clock.start()
  vi.advanceTimersByTime(400)
  record(20)
  const triedAt = Date.now()
  vi.advanceTimersByTime(100)
  record(300)
  await clock.pauseDuring(triedAt, Promise.resolve())
  vi.advanceTimersByTime(600)
  expect(onTimeUp).toHaveBeenCalledOnce()

  clock.stop()
  expect(latencyOf({ ...clock.times, started_at: null, completed_at: null })?.ms).toBe(1_000)
})

import { expect, test } from 'vitest'
import type { FinishJobStep } from '../recorder'
import { PLANNED, type TrialPosition } from '../trial/status'
import { completedEvent, finishStepOf } from './event'
import { JobState, type RunStep } from './job-state'
import type { JobEnding } from './status'

const at = (second: number) => new Date(second * 1000).toISOString()
const beat = (run: number, second: number): RunStep => ({
  type: 'heartbeat',
  run,
  at: at(second),
  runner: null,
})
const finish = (run: number, ending: JobEnding): FinishJobStep => ({
  type: 'finish_job',
  run,
  at: at(9),
  ending,
  reason: null,
})

function fold(...steps: RunStep[]) {
  const state = new JobState<TrialPosition>()
  state.trials.set('waiting', PLANNED).set('running', { status: 'running', executions: 1 })
  for (const step of steps) state.applyRunStep(step)
  return { ...state.latest, statuses: [...state.trials.values()].map(({ status }) => status) }
}

test.each([
  ['an older heartbeat is ignored', [beat(0, 5), beat(0, 1)], { heartbeat_at: at(5) }],
  ['a heartbeat does not reopen its own run', [finish(0, 'completed'), beat(0, 10)], { ending: 'completed' }],
  [
    'the next run reopens the Job',
    [finish(0, 'stopped'), beat(1, 1)],
    { run: 1, ending: null, finished_at: null },
  ],
  [
    'the end of an earlier run is ignored',
    [beat(1, 1), finish(0, 'cancelled')],
    { ending: null, statuses: ['planned', 'running'] },
  ],
  ['a run ends once', [finish(0, 'completed'), finish(0, 'cancelled')], { ending: 'completed' }],
  ['"interrupted" gives way', [finish(0, 'interrupted'), finish(0, 'completed')], { ending: 'completed' }],
  ['an early end cancels only what waits', [finish(0, 'stopped')], { statuses: ['cancelled', 'running'] }],
])('%s', (_rule, steps, expected) => {
  expect(fold(...steps)).toMatchObject(expected)
})

test('an event gives back its cause, or its sentence where it has no cause that is known', () => {
  const capped = { ...finish(0, 'stopped'), cause: { code: 'cost_unknown', cap_usd: 5, trials: 2 } } as const
  const event = completedEvent(capped)
  expect(finishStepOf(event)).toEqual(capped)
  for (const data of [{ run: 0 }, { run: 0, cause: { code: 'from_a_later_version' } }])
    expect(finishStepOf({ ...event, data })).toEqual({ ...finish(0, 'stopped'), reason: event.message })
})

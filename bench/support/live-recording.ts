import type { Recorder, Step } from '@/lib/domain/recorder'

/** Records the next Trials and a heartbeat, as the server does each time that it looks at a Job folder. */
export async function recordTrials(recorder: Recorder, steps: Iterator<Step>, count: number): Promise<void> {
  for (let finished = 0; finished < count;) {
    const step: Step = steps.next().value
    await recorder.record(step)
    if (step.type === 'finish_execution') finished += 1
  }
  await recorder.record({ type: 'heartbeat', run: 0, at: new Date().toISOString(), runner: null })
  await recorder.flush()
}

/** The text of an eval that needs no model, so that it runs as fast as it can be recorded. */
export function modelFreeEval(trials: number): string {
  return `export default {
    tasks: Array.from({ length: ${trials} }, (_, index) => ({ name: 'task-' + index, input: 'Repeat ' + index })),
    agents: [{ name: 'echo', modelFree: true, harness: ({ input }) => input }],
    verifiers: [{ name: 'repeats', check: ({ task, output }) => output === task.input }],
  }`
}

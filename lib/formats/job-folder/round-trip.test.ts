import fc from 'fast-check'
import { expect, test } from 'vitest'
import type { Step } from '@/lib/domain/recorder'
import { applyStep, plannedTrial } from '@/lib/domain/trial/trial'
import { deriveId } from '@/lib/values/hash'
import { AT, executionSteps, factsOf, job, planOf } from '@/test/compose/folder-steps'
import { temporaryFolder } from '@/test/temporary-folder'
import { JobFolderReader } from './reader'
import { createFolderRecorder } from './writer'

const artifact = fc.record({
  path: fc.constantFrom('a', 'A', 'a/b', 'manifest.json', 'episode.jsonl/x', 'résumé.txt', 'x'.repeat(300)),
  content: fc.string({ maxLength: 5 }),
  role: fc.constantFrom('log', 'output'),
})
const contents = fc.record({
  replies: fc.array(fc.oneof(fc.string({ unit: 'binary' }), fc.constant('\0\ud800\n')), { maxLength: 3 }),
  artifacts: fc.array(artifact, { maxLength: 3 }),
})
const trialScript = fc.record({
  retried: fc.array(contents, { maxLength: 2 }),
  last: contents,
  status: fc.constantFrom('succeeded', 'awaiting_review', 'failed', 'cancelled'),
})

function trialSteps({ retried, last, status }, index): Step[] {
  const { trial, step } = planOf(index)
  const review = {
    id: deriveId('rev', index),
    trial_id: trial.id,
    verifier_name: 'clarity',
    reviewer: 'reviewer',
    scores: { clarity: 3 },
    feedback: '',
    created_at: AT,
  }
  return [
    step,
    ...retried.flatMap((each, executionId) =>
      executionSteps({ ...each, index, executionId, status: 'failed', retrying: true }),
    ),
    ...executionSteps({ ...last, index, executionId: retried.length, status }),
    ...(status === 'awaiting_review' ? [{ type: 'add_review', review }] : []),
  ]
}

function interleave(lists: Step[][], choices: Iterator<number>): Step[] {
  const steps: Step[] = []
  for (let left = lists; left.length > 0; left = left.filter((list) => list.length > 0)) {
    steps.push(left[choices.next().value % left.length].shift())
  }
  return steps
}

/** Throws unless the steps come in an order that the rules allow. */
function foldTrials(steps: Step[]) {
  const trials = {}
  for (const step of steps) {
    if (step.type === 'plan_trials') for (const trial of step.trials) trials[trial.id] ??= plannedTrial(trial)
    if (step.type !== 'set_status' && step.type !== 'finish_execution') continue
    trials[step.trial_id] = applyStep(trials[step.trial_id], step) ?? trials[step.trial_id]
  }
  return trials
}

test('any legal steps read back as the same Job, through polls, repeats and restarts', async () => {
  const scripts = fc.array(trialScript, { minLength: 1, maxLength: 3 })
  const property = fc.asyncProperty(scripts, fc.infiniteStream(fc.nat(999)), async (trials, choices) => {
    const folder = temporaryFolder()
    const steps: Step[] = [
      { type: 'plan_job', job },
      { type: 'heartbeat', run: 0, at: AT, runner: null },
      ...interleave(trials.map(trialSteps), choices),
      { type: 'finish_job', run: 0, at: AT, ending: 'completed', reason: null },
    ]
    let recorder = createFolderRecorder(folder)
    let reader = new JobFolderReader(folder)
    const read: Step[] = []
    const poll = async () => {
      for await (const step of reader.newSteps()) read.push(step)
    }
    for (const [index, step] of steps.entries()) {
      await recorder.record(step)
      const choice = choices.next().value
      if (choice % 3 === 0) await poll()
      if (choice % 4 === 0) await recorder.record(steps[choice % (index + 1)])
      if (choice % 5 === 0) reader = new JobFolderReader(folder, reader.cursor)
      if (choice % 7 !== 0) continue
      await recorder.flush()
      recorder = createFolderRecorder(folder)
    }
    await poll()
    expect(factsOf(read)).toEqual(factsOf(steps))
    expect(foldTrials(read)).toEqual(foldTrials(steps))
  })
  await fc.assert(property, { seed: 11, numRuns: 60 })
})

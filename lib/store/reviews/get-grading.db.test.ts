import { expect, it } from 'vitest'
import { recordAll } from '@/lib/domain/recorder'
import { composeJob } from '@/test/compose/job'
import { waiting } from '@/test/review-jobs'
import { storeForSuite } from '@/test/store'
import { createStoreRecorder } from '../recorder/store-recorder'
import { getGrading } from './get-grading'
import { findSlot } from './claims/slot-state'

const store = storeForSuite()

it.each([
  ['Translate.', 'Bonjour', 'Bonjour'],
  ['Translate: Bonjour', 'Bonjour', ''],
  ['Reply to {"from":"a"}', { from: 'a' }, ''],
])("gives a Task's input unless its instructions quote it: %s", async (instructions, input, shown) => {
  const { id, steps, trials } = composeJob(instructions, waiting('one'))
  Object.assign(steps.find((step) => step.type === 'plan_trials')!.tasks[0]!, { instructions, input })
  await recordAll(createStoreRecorder(store, id), steps)
  const slot = await findSlot(store, { trial_id: trials[0]!.id, verifier_name: 'person' })
  expect((await getGrading(store, slot)).task).toMatchObject({ instructions, input: shown })
})

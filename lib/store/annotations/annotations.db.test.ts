import { join } from 'node:path'
import { expect, test } from 'vitest'
import type { NewAnnotation } from '@/lib/domain/annotations/annotation'
import type { AnnotationEdit } from '@/lib/domain/annotations/edit'
import { recordAll } from '@/lib/domain/recorder'
import { composeJob } from '@/test/compose/job'
import { storeForSuite } from '@/test/store'
import { exportJobFolder } from '../export/export-job'
import { importRuns } from '../import/import-runs'
import { deleteJob } from '../jobs/delete-job'
import { getJob } from '../jobs/get-job'
import { createStoreRecorder } from '../recorder/store-recorder'
import { browseTrials } from '../trials/list-trials'
import { getTrialReport } from '../trials/trial-report'
import { addAnnotations, changeAnnotations } from './annotate'
import { browseAnnotations } from './browse-annotations'
import { isLabelNamed } from './conditions'
import { countLabels } from './count-labels'
import { editJobAnnotations } from './edit-annotations'

const store = storeForSuite()
const ANA = { kind: 'person', name: 'Ana' } as const

async function storeJob(name: string) {
  const job = composeJob(name, [{ task: 'a' }, { task: 'b' }, { task: 'c' }])
  await recordAll(createStoreRecorder(store, job.id), job.steps)
  const ids = job.trials.map(({ id }) => id)
  return {
    ...job,
    ids,
    add: (indexes: number[], text: string, more: Partial<NewAnnotation> = {}) =>
      addAnnotations(
        store,
        job.id,
        indexes.map((index) => ({ trial_id: ids[index]!, kind: 'label', text, author: ANA, ...more })),
      ),
    edit: (edit: AnnotationEdit, task?: string, by = 'Ana') =>
      editJobAnnotations(store, job.id, { filter: { task }, edit }, by),
    counts: async () => (await countLabels(store, job.id)).map(({ name, count }) => [name, count]),
    async tasksWith(label: string) {
      const { items, total } = await browseTrials(store, job.id, { label, offset: 0, limit: 10 })
      expect(total).toBe(items.length)
      return items.map(({ task }) => task)
    },
  }
}

test('labels are counted and filtered on, a repeat adds nothing, and no figure moves', async () => {
  const job = await storeJob('counted')
  const before = await getJob(store, job.id)
  expect(await job.add([0, 2], ' gave  up ')).toBe(2)
  expect(await job.add([0, 1], 'gave up')).toBe(1)
  await job.add([1], 'loop')
  await job.add([1], 'loop', { author: { kind: 'person', name: 'Ben' } })
  await job.add([1], 'It asks twice.', { kind: 'note', sequence: 1 })
  expect(await job.counts()).toEqual([
    ['gave up', 3],
    ['loop', 1],
  ])
  expect([await job.tasksWith('loop'), await job.tasksWith('It asks twice.')]).toEqual([['b'], []])
  expect((await getTrialReport(store, job.ids[1]!)).notes).toMatchObject([
    { text: 'It asks twice.', by: 'Ana', sequence: 1, execution_id: 0 },
  ])
  expect(await getJob(store, job.id)).toEqual(before)
})

test('refuses an empty or long name and a record that is not there, and stores nothing', async () => {
  const job = await storeJob('refused')
  await expect(job.add([0], '  ')).rejects.toThrow('needs a name')
  await expect(job.add([0], '\u200b')).rejects.toThrow('needs a name')
  await expect(job.add([0], 'x'.repeat(101))).rejects.toThrow('100 characters')
  await expect(job.add([0], 'late', { sequence: 999 })).rejects.toThrow('no record 999')
  await expect(job.add([0], 'x', { trial_id: (await storeJob('other')).ids[0] })).rejects.toThrow('no Trial')
  expect(await job.counts()).toEqual([])
})

test('an export imports equal, and importing an older one undoes no change', async () => {
  const job = await storeJob('exported')
  await job.add([0, 1], 'loop')
  await job.add([1, 2], 'repeat')
  await job.add([2], 'typo')
  const [older, newer] = [join(store.home, 'older'), join(store.home, 'newer')]
  await exportJobFolder(store, job.job, older)
  await changeAnnotations(store, job.id, isLabelNamed('repeat'), {
    action: 'rename',
    name: 'loop',
    by: 'Ana',
  })
  await changeAnnotations(store, job.id, isLabelNamed('typo'), { action: 'remove', by: 'Ana' })
  await exportJobFolder(store, job.job, newer)
  const { labels } = await getTrialReport(store, job.ids[2]!)
  for (const folders of [[newer], [newer, older], [older, newer, older]]) {
    await deleteJob(store, job.id)
    for (const folder of folders) await importRuns(store, [folder])
    expect(await job.counts()).toEqual([['loop', 3]])
    expect((await getTrialReport(store, job.ids[2]!)).labels).toEqual(labels)
  }
})

test('a name means the same label in any letter case, and with what a paste brings along', async () => {
  const job = await storeJob('spelled')
  await job.edit({ action: 'add', labels: ['Петля', 'ПЕТЛЯ'] }, 'a')
  await job.edit({ action: 'add', labels: ['\u200bпетля\u00a0'] }, 'b')
  await job.edit({ action: 'add', labels: ['other'] }, 'c')
  await job.edit({ action: 'rename', labels: ['OTHER'], to: 'петля' })
  expect(await job.counts()).toEqual([['Петля', 3]])
  await job.edit({ action: 'rename', labels: ['Петля'], to: 'петля' })
  await job.edit({ action: 'remove', labels: ['ПЕТЛЯ'] }, 'b')
  expect(await job.counts()).toEqual([['петля', 2]])
  expect(await job.tasksWith('ПЕТЛЯ')).toEqual(['a', 'c'])
  expect(await job.tasksWith(' ')).toEqual([])
})

test('a merge leaves a Trial the label once for each person', async () => {
  const job = await storeJob('merged')
  await job.edit({ action: 'add', labels: ['loops', 'looping'] })
  await job.edit({ action: 'add', labels: ['loop'] }, 'a')
  await job.edit({ action: 'add', labels: ['loops'] }, 'b', 'Ben')
  await job.edit({ action: 'rename', labels: ['loops', 'looping'], to: 'loop' })
  const reports = await Promise.all(job.ids.map((id) => getTrialReport(store, id)))
  expect(reports.map(({ labels }) => labels.map(({ name, by }) => `${name} ${by}`))).toEqual([
    ['loop Ana'],
    ['loop Ana', 'loop Ben'],
    ['loop Ana'],
  ])
})

test('a note on a whole filter is listed once, and comes off again by its text', async () => {
  const job = await storeJob('noted')
  const notes = () => browseAnnotations(store, job.id, { offset: 0, limit: 10 })
  await job.edit({ action: 'add', note: 'Only here.' }, 'a')
  await job.edit({ action: 'add', labels: ['Slow.'], note: 'Slow.', sequence: 1 })
  await job.edit({ action: 'add', note: 'Slow.' }, 'b', 'Ben')
  expect(await notes()).toMatchObject({
    total: 2,
    items: [
      { text: 'Slow.', trial_count: 3, by: ['Ana', 'Ben'], trial: { task: 'b' } },
      { text: 'Only here.', trial_count: 1, by: ['Ana'], trial: { task: 'a' } },
    ],
  })
  expect(await job.edit({ action: 'remove', note: 'Slow.' })).toMatchObject({
    changed: 3,
    labels: [{ count: 3 }],
  })
  expect(await notes()).toMatchObject({ total: 1, items: [{ text: 'Only here.' }] })
})

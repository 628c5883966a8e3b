import { text } from 'node:stream/consumers'
import { beforeAll, expect, test } from 'vitest'
import { recordAll } from '@/lib/domain/recorder'
import { REPORT_DATA_ID, REPORT_LIMITS } from '@/lib/viewing/html-report'
import { composeJob } from '@/test/compose/job'
import { storeForSuite } from '@/test/store'
import { createStoreRecorder } from '../recorder/store-recorder'
import { openComparisonReport, openJobReport } from './open-report'

const store = storeForSuite()
const assets = { script: 'draw("</script>", "<!--<script>")', styles: '' }
const MARKUP = '</script><!--<script>alert(1)</script>'

const tasks = (scores) =>
  scores.map((score, index) => ({
    task: `t${index}`,
    score,
    tags: [index < 3 ? 'early' : 'late'],
    text: MARKUP,
  }))
const before = composeJob('</title>Before', tasks([1, 1, 0, 1, 0, 0]))
const after = composeJob('After', tasks([1, 1, 0, 0, 0, 0]))

beforeAll(async () => {
  for (const { id, steps } of [before, after]) await recordAll(createStoreRecorder(store, id), steps)
})

async function read(opening) {
  const html = await text(await opening)
  const elements = html.matchAll(/<script type="application\/json" id="(.+?)">(.*?)<\/script>/g)
  const { [REPORT_DATA_ID]: report, ...transcripts } = Object.fromEntries(
    [...elements].map(([, id, json]) => [id, JSON.parse(json)]),
  )
  return { html, report, transcripts: Object.values(transcripts) }
}

const optionsWith = (limits) => ({ assets, viewer: null, limits: { ...REPORT_LIMITS, ...limits } })
const reportOn = (filter, limits = {}) => read(openJobReport(store, before.id, filter, optionsWith(limits)))
const tasksOf = (transcripts) => transcripts.map(({ detail }) => detail.trial.task)

test('no text can open or close an element', async () => {
  const { html, transcripts } = await reportOn({})
  expect(transcripts.map(({ episodes }) => episodes[0].entries[0].record.text)).toEqual(Array(6).fill(MARKUP))
  // The transcripts, the rest of the data, and the report's own script.
  expect(html.match(/<script/g)).toHaveLength(8)
  expect(html.match(/<\/script/g)).toHaveLength(8)
  expect(html.match(/<\/title/g)).toHaveLength(1)
})

test('a filter narrows the Trials, and leaves the figures whole', async () => {
  const { report, transcripts } = await reportOn({ verdict: 'failed', tag: 'late', min: 0 })
  expect(tasksOf(transcripts)).toEqual(['t4', 't5'])
  expect(report.jobs).toMatchObject([
    {
      filter: 'tag “late”, verdict “failed”, score at least 0',
      matching: 2,
      trials: [{ task: 't4' }, { task: 't5' }],
      job: { totals: { trials: 6, agents: [{ score: 0.5 }] } },
      causes: { items: [{ count: 3 }] },
    },
  ])
})

test('past a limit, failures are kept first, and the list stays in the order planned', async () => {
  const { report, transcripts } = await reportOn({}, { trials: 4, transcripts: 2 })
  expect(report.jobs[0].matching).toBe(6)
  expect(report.jobs[0].trials.map(({ task }) => task)).toEqual(['t0', 't2', 't4', 't5'])
  expect(tasksOf(transcripts)).toEqual(['t2', 't4'])
})

test('transcripts and records stop at their sizes', async () => {
  const [one] = (await reportOn({})).transcripts
  const { transcripts } = await reportOn({}, { bytes: 3.5 * JSON.stringify(one).length })
  expect(tasksOf(transcripts)).toEqual(['t2', 't4', 't5'])
  expect((await reportOn({}, { executionBytes: 10 })).transcripts[0]).toMatchObject({
    detail: { executions: [{ record_count: 1 }] },
    episodes: [{ entries: [] }],
  })
})

test('a comparison keeps both sides of a Task that differs before other failures', async () => {
  const { report, transcripts } = await read(
    openComparisonReport(store, [before.id, after.id], { tag: 'late' }, optionsWith({ transcripts: 2 })),
  )
  expect(report.pairs).toMatchObject([{ differences: { total: 1, items: [{ task: 't3', delta: -1 }] } }])
  expect(report.jobs.map(({ matching }) => matching)).toEqual([3, 3])
  expect(tasksOf(transcripts)).toEqual(['t3', 't3'])
})

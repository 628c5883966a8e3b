import { beforeAll, expect, test } from 'vitest'
import { recordAll } from '@/lib/domain/recorder'
import { getOverview } from '@/lib/store/compare/get-overview'
import { listDifferences } from '@/lib/store/compare/list-differences'
import { getJob } from '@/lib/store/jobs/get-job'
import { getJobOverview } from '@/lib/store/jobs/get-job-overview'
import { listJobs } from '@/lib/store/jobs/list-jobs'
import { listTaskRows } from '@/lib/store/jobs/list-task-rows'
import { createStoreRecorder } from '@/lib/store/recorder/store-recorder'
import { getReviewQueue } from '@/lib/store/reviews/queue/get-review-queue'
import { getNeighbours } from '@/lib/store/trials/get-neighbours'
import { getTrialForViewer } from '@/lib/store/trials/get-trial'
import { composeJob } from '@/test/compose/job'
import { storeForSuite } from '@/test/store'
import { pageRequest } from '@/lib/page-api/paging'
import { readTab } from '@/lib/page-api/read-tab'
import { loadJobParams } from './jobs/[id]/search-params'

const store = storeForSuite()
const FIRST_PAGE = pageRequest(1)

/** Even the smaller Job fills every page and every list of choices. Its first Task has many attempts. */
function jobOf(name: string, scale: number) {
  const tasks = [
    ...Array.from({ length: 25 * scale }, () => 'task-0000'),
    ...Array.from({ length: 210 * scale }, (_, index) => `task-${String(index + 1).padStart(4, '0')}`),
  ]
  const job = composeJob(
    name,
    tasks.map((task, index) => ({
      task,
      score: index < 20 ? 1 : 0,
      reviewed: task.endsWith('7'),
      text: 'Done',
    })),
  )
  const refused = [{ cause: 'the data changed', tasks: tasks.map((task) => `old ${task}`) }]
  job.job.link = { kind: 'rescore', job_id: composeJob('elsewhere', []).id, trial_id: null, refused }
  return job
}

const [small, large] = [jobOf('small', 1), jobOf('large', 3)]

beforeAll(async () => {
  for (const { id, steps } of [small, large]) await recordAll(createStoreRecorder(store, id), steps)
})

const TABS = [
  'tab=answers',
  'tab=answers&verdict=failed&q=done',
  'tab=tasks',
  'tab=tasks&order=lowest',
  'tab=trials',
  'tab=trials&q=done',
  'tab=causes',
  'tab=verifiers',
  'tab=reviews',
  'tab=events',
  'tab=pins',
]

const READS = {
  'Jobs list': ({ job }) => listJobs(store, { ...FIRST_PAGE, q: job.name }),
  Job: ({ id }) => getJob(store, id),
  overview: ({ id }) => getJobOverview(store, id),
  ...Object.fromEntries(TABS.map((query) => [query, ({ id }) => readTab(store, id, loadJobParams(query))])),
  Trial: ({ trials }) => getTrialForViewer(store, trials[0].id, null),
  neighbours: ({ trials }) => getNeighbours(store, trials[1].id, {}),
  queue: async ({ id }) => (await getReviewQueue(store, null)).groups.filter(({ job }) => job.id === id),
  comparison: ({ id }) => getOverview(store, [id], {}),
  differences: ({ id }) => listDifferences(store, [id], { pair: `${id}/agent`, show: 'all' }, FIRST_PAGE),
}

test.each(Object.entries(READS))('%s is no longer for a Job three times the size', async (_name, read) => {
  // Counts may have more digits, and pass@k has a figure for each attempt up to a hundred.
  const sizeOf = async (job) =>
    JSON.stringify(await read(job), (key, value) =>
      typeof value === 'number' || key.startsWith('pass_') ? 0 : value,
    ).length
  expect(await sizeOf(large)).toBeLessThan(1.02 * (await sizeOf(small)))
})

test("a cell's mean is of all its attempts, and not of those that it draws", async () => {
  const [row] = (await listTaskRows(store, small.id, FIRST_PAGE)).items
  expect(row.attempts).toHaveLength(20)
  expect(row.cells).toEqual([{ agent: 'agent', mean: 0.8, attempts: 25 }])
})

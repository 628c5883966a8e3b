import { afterAll, beforeAll, expect, it, vi } from 'vitest'
import { followEvents } from '@/lib/client/events'
import { connectionOf, Studio } from '@/lib/client/studio'
import type { JobProgress, TrialProgress } from '@/lib/domain/job/progress-event'
import { recordAll } from '@/lib/domain/recorder'
import { createStoreRecorder } from '@/lib/store/recorder/store-recorder'
import { adoptGrades } from '@/lib/store/reviews/adopt-grades'
import { listGrades } from '@/lib/store/reviews/list-grades'
import { submitReview } from '@/lib/store/reviews/submit-review'
import { listTokens, revokeToken } from '@/lib/store/team/tokens'
import { serveApi } from '@/test/api-server'
import { composeJob, type ComposedTrial } from '@/test/compose/job'
import { grade, recordWaitingJob, waiting } from '@/test/review-jobs'
import { storeForSuite } from '@/test/store'
import { createTeam, type Team } from '@/test/team'
import { eventStream } from '../event-stream'

const suite = storeForSuite()
let team: Team
let api: Awaited<ReturnType<typeof serveApi>>
beforeAll(async () => {
  team = await createTeam(suite)
  api = await serveApi(suite, team.accounts)
})
afterAll(() => api.close())

async function project(name: string, trials: ComposedTrial[] = waiting('one')) {
  const job = await recordWaitingJob(suite, (await team.addProject(name)).projectId, trials)
  const token = await team.addToken(job.store)
  return { ...job, client: connectionOf(new Studio({ url: api.url, token, project: '' })) }
}

it('stores a submission once, as the maker of the token', async () => {
  const { client, store, jobId } = await project('grading')
  const [request] = await client.get<{ id: string }[]>('/reviews?status=awaiting_review')
  const submit = (more = {}) =>
    client.post(`/reviews/${request!.id}/submissions`, {
      scores: { quality: 3 },
      idempotency_key: 'k',
      payload: {},
      ...more,
    })

  await expect(submit({ reviewer: 'another' })).rejects.toThrow('You grade as owner')
  const [first, second] = await Promise.all([submit(), submit()])
  expect(first).toMatchObject({ reviewer: 'owner', reviews: 1, trial: { score: 0.75 } })
  expect(second).toEqual(first)
  await expect(submit({ scores: { quality: 5 } })).rejects.toMatchObject({ code: 'conflict' })
  expect((await listGrades(store, jobId)).items[0]!.reviews).toHaveLength(1)
})

it("gives artifacts as downloads, and nothing of another project's", async () => {
  const { client, jobId, ids } = await project('ours', [{ task: 'one', reviewed: true, text: '<b>Hi</b>' }])
  const { outputs } = await client.get<{ outputs: { id: string }[] }>(`/trials/${ids[0]}/artifacts`)
  const content = `/trial-artifacts/${outputs[0]!.id}/content`
  const response = await client.open(content)
  expect(await response.text()).toBe('<b>Hi</b>')
  expect(response.headers.get('content-type')).toBe('application/octet-stream')

  const [request] = await client.get<{ id: string }[]>('/reviews')
  const other = (await project('theirs')).client
  const calls = [
    ...['', '/events', '/scores', '/agreement', '/grades'].map((part) => `/jobs/${jobId}${part}`),
    ...['/events', '/artifacts', '/trajectory', '/review-requests'].map((part) => `/trials/${ids[0]}${part}`),
    content,
    `/reviews?job=${jobId}`,
  ]
  for (const path of calls) {
    await (await client.open(path)).text()
    await expect(other.open(path), path).rejects.toMatchObject({ code: 'not_found' })
  }
  await expect(other.post(`/jobs/${jobId}/tags`, { tags: ['x'] })).rejects.toMatchObject({
    code: 'not_found',
  })
  await expect(other.post(`/reviews/${request!.id}/submissions`, { scores: {} })).rejects.toMatchObject({
    code: 'not_found',
  })
  expect(await client.get('/jobs?offset=1')).toEqual({ items: [], total: 1 })
  await expect(client.get('/jobs?limit=501')).rejects.toThrow('query.limit')
})

it("goes on from a Trial's cursor across its executions", async () => {
  const { client, ids } = await project('cursor', [{ task: 'one', retries: [{ error: 'rate_limited' }] }])
  const text = await (await client.open(`/trials/${ids[0]}/events?cursor=1`)).text()
  const records = [...text.matchAll(/^data: (.*"record".*)$/gm)].map(
    ([, data]) => JSON.parse(data!) as TrialProgress,
  )
  expect(records).toMatchObject([{ sequence: 2, execution_id: 1, record: 1, message: 'model: An answer.' }])
  expect(text).toMatch(/event: end\ndata: \{"reason":"finished".*\n\n$/)
})

async function liveJob(name: string) {
  const { client, store } = await project(name)
  const { id, steps } = composeJob(name, [{ task: 'one' }])
  const beat = { type: 'heartbeat', run: 0, at: new Date().toISOString(), runner: null } as const
  await recordAll(createStoreRecorder(store, id), [...steps.slice(0, 4), beat])
  const seen: JobProgress[] = []
  const following = followEvents<JobProgress>(client, `/jobs/${id}/events`, (event) => seen.push(event))
  await vi.waitUntil(() => seen.length === 3, 20_000)
  return { store, seen, following, finish: () => recordAll(createStoreRecorder(store, id), steps.slice(4)) }
}

it('follows a Job through a cut connection, each event once', async () => {
  const { seen, following, finish } = await liveJob('cut')
  api.server.closeAllConnections()
  await finish()
  await following
  expect(seen.map(({ kind }) => kind).join(' ')).toBe(
    'planned queued provisioning running scoring succeeded completed',
  )
})

it('ends a stream when its token is revoked', async () => {
  const { store, following } = await liveJob('revoked')
  const keeper = { id: team.owner.id, role: 'owner' } as const
  const ended = expect(following).rejects.toThrow('ended the stream: Sign in')
  await revokeToken(store, keeper, (await listTokens(store, keeper))[0]!.id)
  await ended
})

it('stops looking once the client has left', async () => {
  const client = new AbortController()
  const watch = vi.fn(async function* () {
    yield { sequence: 1 }
    client.abort()
    return null
  })
  const request = new Request(api.url, { signal: client.signal })
  await eventStream(watch, { request, confirmAccess: async () => {} }).text()
  expect(watch).toHaveBeenCalledOnce()
})

it('adopts a history once, and keeps its own grade where both sides gave one', async () => {
  const [here, there] = [await project('here', waiting('a', 'b')), await project('there', waiting('a', 'b'))]
  const { review_id } = await submitReview(there.store, grade(there.ids[0]))
  await submitReview(
    there.store,
    grade(there.ids[0], { scores: { quality: 4 }, corrects: { review_id, reason: 'A slip.' } }),
  )
  await submitReview(there.store, grade(there.ids[1]!, { reviewer: 'second' }))
  await submitReview(here.store, grade(here.ids[1]!, { scores: { quality: 1 } }))
  const adopt = async (to: typeof here, from: typeof here) =>
    adoptGrades(to.store, to.jobId, await from.client.get(`/jobs/${from.jobId}/grades`))

  expect(await adopt(here, there)).toEqual({
    added: 2,
    clashes: [expect.stringMatching(/second's grade .*quality 3.* already graded by first/)],
  })
  expect((await adopt(here, there)).added).toBe(0)
  expect((await adopt(there, here)).added).toBe(0)
  const { items } = await listGrades(here.store, here.jobId)
  expect(items.map(({ reviews }) => reviews.map(({ scores }) => scores.quality))).toEqual([[3, 4], [1]])
})

it('refuses a filter that is misspelt or empty, which would match everything', async () => {
  const { client, store, jobId } = await project('filters', [{ task: 'one' }, { task: 'two' }])
  const job = `/jobs/${jobId}`
  for (const path of [
    '/jobs',
    '/reviews',
    '/search',
    job,
    `${job}/causes`,
    `${job}/scores`,
    `${job}/comparison`,
  ])
    await expect(client.get(`${path}?tags=a`)).rejects.toThrow('Unrecognized key: "tags"')
  for (const part of ['agent', 'q', 'min'])
    await expect(client.get(`${job}?${part}=`)).rejects.toThrow(`query.${part}:`)
  expect(await client.get(`${job}?task=one&min=0&project=${store.projectId}`)).toMatchObject({
    filtered: { matching: 1, of: 2 },
  })

  const label = (filter) =>
    client.post(`${job}/annotations`, { filter, edit: { action: 'add', labels: ['a'] } })
  await expect(label({ task: ' ' })).rejects.toThrow('body.filter.task: It is empty')
  await expect(label({ tasks: 'one' })).rejects.toThrow('Unrecognized key: "tasks"')
  expect(await label({ task: 'one', agent: null })).toMatchObject({ labels: [{ count: 1 }], matched: 1 })
})

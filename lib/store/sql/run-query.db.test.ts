import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { text as readText } from 'node:stream/consumers'
import { parse } from 'csv-parse/sync'
import { sql } from 'drizzle-orm'
import { beforeAll, expect, test, vi } from 'vitest'
import { ATTACH_VIEWS, DETACH_VIEWS, VIEWS } from '@/db/views'
import { recordAll } from '@/lib/domain/recorder'
import { packagePath } from '@/lib/system/package-root'
import { composeJob } from '@/test/compose/job'
import { storeForSuite } from '@/test/store'
import { addAnnotations } from '../annotations/annotate'
import { openJobExport } from '../export/export-job'
import { getJobReport } from '../jobs/get-job'
import { createStoreRecorder } from '../recorder/store-recorder'
import { runQuery } from './run-query'

vi.setConfig({ testTimeout: 180_000 })

const store = storeForSuite()
const job = composeJob('asked', [
  { task: 'odd', score: 1, cost: 0.25, tags: ['soft, warm'], text: 'a\0b \ud800 \\u0000 😀' },
  { task: 'crash', error: 'harness_failed', cost: null },
  { task: 'again', score: 0.5, cost: 0.5, retries: [{ error: 'timeout', cost: null }] },
  { task: 'later', unstarted: true },
])
const second = composeJob('second', [{ task: 'odd' }])
const foreign = composeJob('foreign', [{ task: 'hidden' }])
const [odd, crash] = job.trials.map(({ id }) => id)
const query = (text: string, options = {}) => runQuery(store, text, { timeoutSeconds: 120, ...options })
const direct = async (text: string) => [...(await store.db.execute(sql.raw(text)))]

beforeAll(async () => {
  const [task] = job.steps.find(({ type }) => type === 'plan_trials').tasks
  Object.assign(task, { input: { ask: '=1+1' }, expected: 12345678901234567890n, metadata: { lang: 'fr' } })
  for (const { id, steps } of [job, second]) await recordAll(createStoreRecorder(store, id), steps)
  await recordAll(createStoreRecorder({ ...store, projectId: 'other' }, foreign.id), foreign.steps)
  await addAnnotations(store, job.id, [
    { trial_id: odd, kind: 'label', text: 'lucky', author: { kind: 'person', name: 'Reviewer' } },
    { trial_id: odd, kind: 'note', text: 'Not a label.', author: { kind: 'person', name: 'Reviewer' } },
    {
      trial_id: crash,
      kind: 'label',
      text: 'gave up',
      author: { kind: 'model', name: 'm', simulated: true },
    },
  ])
})

test('the views hold the Trials as they were recorded, and an unknown as null', async () => {
  const { columns, rows } = await query(
    `select task, score, counts_as, cost_usd, cost_is_partial, input_tokens, model, tags, input, expected, metadata ->> 'lang' as lang,
      (select count(*) from records r where r.trial_id = t.id), (select avg(score) from scores s where s.trial_id = t.id),
      (select string_agg(name || ' by a ' || author_kind, '') from labels l where l.trial_id = t.id)
    from trials t order by task;`,
    { jobs: ['asked'] },
  )
  expect(columns.slice(0, 2)).toEqual(['task', 'score'])
  // prettier-ignore
  expect(rows).toEqual([
    ['again', 0.5, 0.5, 0.5, true, 200, 'test/model', [], 'Do again.', null, null, 1, 0.5, null],
    ['crash', null, 0, null, true, 100, 'test/model', [], 'Do crash.', null, null, 1, null, 'gave up by a model'],
    ['later', null, null, null, false, null, 'test/model', [], 'Do later.', null, null, 0, null, null],
    ['odd', 1, 1, 0.25, false, 100, 'test/model', ['soft, warm'], { ask: '=1+1' }, 12345678901234567890n, 'fr', 1, 1, 'lucky by a person'],
  ])
})

test('a whole row has every column, with U+FFFD for what PostgreSQL cannot hold', async () => {
  const { rows } = await query(`select to_jsonb(r) from records r where trial_id = '${odd}'`)
  expect(rows).toMatchObject([[{ sequence: 1, body: { text: 'a\uFFFDb \uFFFD \\u0000 😀' } }]])
})

test('the exports have the Task, the times and the labels, and say which a model gave', async () => {
  const exported = async (format) => readText(await openJobExport(store, job.job, { format }))
  const [first, crashed] = parse(await exported('csv'), { columns: true, bom: true })
  expect(Object.entries(first).slice(-8)).toEqual([
    ['input', '{"ask":"=1+1"}'],
    ['expected', '12345678901234567890'],
    ['tags', '["soft, warm"]'],
    ['metadata', '{"lang":"fr"}'],
    ['started_at', expect.stringMatching(/^2026-03-01T/)],
    ['completed_at', expect.stringMatching(/^2026-03-01T/)],
    ['labels', '["lucky"]'],
    ['model_labels', ''],
  ])
  expect(crashed).toMatchObject({ input: 'Do crash.', labels: '', model_labels: '["gave up (simulated)"]' })
  expect(JSON.parse((await exported('jsonl')).split('\n')[0])).toMatchObject({
    input: { ask: '=1+1' },
    tags: ['soft, warm'],
    metadata: { lang: 'fr' },
    labels: [{ name: 'lucky', by: 'Reviewer' }],
  })
})

test('a query sees its own project, whatever it sets, and leaves no setting or lock behind', async () => {
  const { rows } = await query(`select name, set_config('trialbook.project', 'other', false),
    set_config('search_path', 'nowhere', false), pg_advisory_lock(1) from jobs order by name`)
  expect(rows.map(([name]) => name)).toEqual(['asked', 'second'])
  expect(await direct('select name from trialbook_views.jobs order by 1')).toEqual([
    { name: 'asked' },
    { name: 'second' },
  ])
  expect(await direct(`select from pg_locks where locktype = 'advisory' and objid = 1`)).toEqual([])
  const other = await runQuery({ ...store, projectId: 'other' }, 'select task from trials', {
    timeoutSeconds: 120,
  })
  expect(other.rows).toEqual([['hidden']])
})

test.each([
  ['select 1; commit; delete from trials', /multiple commands/],
  ['with gone as (delete from trials returning id) select * from gone', /data-modifying/],
  ['select * from sessions', /does not exist/],
  [
    'with recursive n (i) as (select 1 union all select i + 1 from n) select * from n',
    /more than 100,000 rows/,
  ],
  // The copy lacks the columns of a query that is only text, and must not answer with nulls.
  [`select query_to_xml('select score from trials', true, true, '')`, /permission denied/],
])('%s is refused', async (text, message) => {
  await expect(query(text)).rejects.toMatchObject({ code: 'usage', message: expect.stringMatching(message) })
  expect((await getJobReport(store, job.id)).trials).toHaveLength(4)
})

test('a query cannot write a file, even as the owner of its database', async () => {
  const path = join(store.home, 'written')
  const write = `select lo_export(lo_from_bytea(0, ''x''), ''${path}'')`
  await expect(
    query(`select set_config('role', 'none', true), query_to_xml('${write}', true, true, '')`),
  ).rejects.toThrow(/read-only/)
  expect(existsSync(path)).toBe(false)
})

test.each([
  'select pg_sleep(1000)',
  'with recursive n as (select 1 union all select * from n) select count(*) from n',
])('%s is stopped, and the store answers all the while', async (text) => {
  let failure: Error | undefined
  void query(text, { timeoutSeconds: 3 }).catch((error) => (failure = error))
  while (!failure) await direct('select pg_sleep(0.05)')
  expect(failure.message).toMatch(/stopped after 3 seconds/)
})

test('a migration can change a column that a view reads, and a view over ours outlasts it', async () => {
  await direct('create view mine as select score from trialbook_views.trials')
  for (const statement of [...DETACH_VIEWS, 'alter table trials alter score type float4', ...ATTACH_VIEWS])
    await direct(statement)
  expect(await direct('select max(score) from mine')).toEqual([{ max: 1 }])
})

test('the docs name every column', () => {
  const sections = readFileSync(packagePath('docs/queries.md'), 'utf8').split('\n### ')
  for (const { name, columns } of VIEWS) {
    const section = sections.find((each) => each.startsWith(`\`${name}\``))
    const own = columns
      .map(([column]) => column)
      .filter((column) => !/^(trial_id|job_id|agent|task)$/.test(column))
    expect(own.filter((column) => !section.includes(`\`${column}\``))).toEqual([])
  }
})

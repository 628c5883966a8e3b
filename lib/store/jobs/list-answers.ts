import { and, asc, eq, inArray, sql } from 'drizzle-orm'
import { executions, tasks, trials } from '@/db/schema'
import { pinWithoutInstructions } from '@/lib/domain/job/task-data'
import { type Amount, costOf } from '@/lib/domain/spend/usage'
import { isFiltered, type TaskQuery } from '@/lib/domain/trial/filter'
import { agentUsageOf } from '@/lib/domain/trial/trial'
import { groupBy } from '@/lib/results/group'
import { type Choice, commonestFirst } from '@/lib/results/trial-kinds'
import { type AnswerText, answerText } from '@/lib/viewing/answer-text'
import type { Page } from '../page'
import { isAmongIds } from '../search'
import type { Store } from '../store'
import { cachedForJob } from './job-cache'
import { findJob, isJobInterrupted, type JobRow } from './job-row'
import { countTasks, listTaskNames, searchTasks, type TaskSearch } from './list-task-names'
import { type AttemptMark, countTaskTags, MARK_COLUMNS, MAX_MARKS, tasksPerPage } from './list-task-rows'
import { taskStartReader } from './load-task-starts'

export interface AnswersRequest extends TaskQuery {
  /** From 1. */
  page: number
  /** The one to show. Without it, each cell has its first attempt that matches the filter, or else its first. */
  attempt?: number | null
}

interface ShownAnswer extends AttemptMark {
  /** Null where the Agent gave none. */
  answer: AnswerText | null
  cost: Amount
  latency_ms: number | null
  latency_is_total: boolean | null
  /** Only where its Job reused it. */
  carried?: true
}

interface AnswerCell {
  /** `JOB_ID/AGENT`. */
  column: string
  /** Null when the Agent has no such attempt. */
  shown: ShownAnswer | null
  /** Its first attempts, if it has more than the one shown. */
  marks: AttemptMark[]
  attempts: number
  interrupted: boolean
  /** In this Job the Task differs, by more than the eval's instructions, from that in the Job whose input and key the row shows. */
  task_differs: boolean
}

interface AnswerRow {
  name: string
  start: string
  key: AnswerText | null
  tags: string[]
  cells: AnswerCell[]
}

export interface Answers extends Page<AnswerRow> {
  page_size: number
  /** The most that any of the Jobs planned for a Task. */
  attempts: number
  /** How many Tasks each would leave, with the rest of the filter as it is. */
  counts: { failed: number; error: number; disagree: number }
  tags: Choice[]
}

/** By Trial, from the selected execution. */
async function loadAnswerTexts({ db }: Store, ids: string[]): Promise<Map<string, AnswerText | null>> {
  const rows = await db
    .select({ id: trials.id, result: executions.result })
    .from(trials)
    .innerJoin(
      executions,
      and(eq(executions.trial_id, trials.id), eq(executions.execution_id, sql`${trials.executions} - 1`)),
    )
    // A Trial that waits for a retry has no reason, and its last execution is not its answer.
    .where(
      and(
        isAmongIds(trials.id, ids),
        isAmongIds(executions.trial_id, ids),
        sql`${trials.reason} is not null`,
      ),
    )
  return new Map(rows.map(({ id, result }) => [id, answerText(result.output)]))
}

async function loadCells(
  store: Store,
  job: JobRow,
  names: string[],
  { search, attempt }: { search: TaskSearch; attempt: number | null },
): Promise<{ task: string; cell: Omit<AnswerCell, 'task_differs'> }[]> {
  const { spend, latency_ms, latency_is_total } = trials
  const matches = sql<boolean | null>`${search.matching({ disagree: null }) ?? sql`true`}`
  const rows = await store.db
    .select({ mark: MARK_COLUMNS, spend, latency: { latency_ms, latency_is_total }, matches })
    .from(trials)
    .where(and(eq(trials.job_id, job.id), inArray(trials.task, names)))
    .orderBy(asc(trials.attempt))
  const groups = [...groupBy(rows, ({ mark }) => `${mark.task}\0${mark.agent}`).values()].map((own) => ({
    own,
    chosen: attempt
      ? own.find(({ mark }) => mark.attempt === attempt)
      : (own.find((row) => row.matches) ?? own[0]),
  }))
  const texts = await loadAnswerTexts(
    store,
    groups.flatMap(({ chosen }) => chosen?.mark.id ?? []),
  )
  return groups.map(({ own, chosen }) => ({
    task: own[0]!.mark.task,
    cell: {
      column: `${job.id}/${own[0]!.mark.agent}`,
      shown: chosen
        ? {
            ...chosen.mark,
            latency_ms: chosen.latency?.latency_ms ?? null,
            latency_is_total: chosen.latency?.latency_is_total ?? null,
            answer: texts.get(chosen.mark.id) ?? null,
            cost: costOf(agentUsageOf(chosen.spend)),
            ...(job.plan.link?.kind === 'reuse' && chosen.spend.carried && { carried: true as const }),
          }
        : null,
      marks:
        own.length === 1 && chosen
          ? []
          : own.slice(0, MAX_MARKS).map(({ mark }) => ({ ...mark, reason: null })),
      attempts: own.length,
      interrupted: isJobInterrupted(store, job),
    },
  }))
}

async function loadRows(
  store: Store,
  names: string[],
  choice: { search: TaskSearch; attempt: number | null },
): Promise<AnswerRow[]> {
  const rows = new Map<string, { row: AnswerRow; pin: string; ownPin: string }>()
  for (const job of choice.search.jobs) {
    const startOf = await taskStartReader(store, job.id)
    const planned = await store.db
      .select({ name: tasks.name, tags: tasks.tags, plan: tasks.plan, pin: tasks.content_hash })
      .from(tasks)
      .where(and(eq(tasks.job_id, job.id), inArray(tasks.name, names)))
    const cells = groupBy(await loadCells(store, job, names, choice), ({ task }) => task)
    for (const { name, tags, plan, pin } of planned) {
      const ownPin = pinWithoutInstructions(job.plan, plan)
      const first = rows.get(name) ?? {
        row: { name, tags, start: startOf(plan), key: answerText(plan.expected), cells: [] },
        pin,
        ownPin,
      }
      rows.set(name, first)
      for (const { cell } of cells.get(name) ?? [])
        first.row.cells.push({ ...cell, task_differs: pin !== first.pin && ownPin !== first.ownPin })
    }
  }
  return names.flatMap((name) => rows.get(name)?.row ?? [])
}

function countChoices(store: Store, search: TaskSearch): Promise<Answers['counts']> {
  const make = async (): Promise<Answers['counts']> => ({
    failed: await countTasks(store, search, { verdict: 'failed' }),
    error: await countTasks(store, search, { verdict: 'error' }),
    disagree: await countTasks(store, search, { disagree: true }),
  })
  const isWholeJob = search.jobs.length === 1 && !isFiltered(search.query) && !search.query.named
  return isWholeJob ? cachedForJob(store, search.jobs[0]!, { name: 'answer counts', make }) : make()
}

async function mergeTags(store: Store, jobs: readonly JobRow[]): Promise<Choice[]> {
  const counts = new Map<string, number>()
  for (const job of jobs)
    for (const { value, count } of await countTaskTags(store, job))
      counts.set(value, Math.max(count, counts.get(value) ?? 0))
  return commonestFirst([...counts].map(([value, count]) => ({ value, count })))
}

/** A page of Tasks, with what each Agent of these Jobs answered. There must be a Job. Several Jobs' Tasks are matched by name. */
export async function listAnswers(
  store: Store,
  jobIds: readonly string[],
  { page, attempt = null, ...query }: AnswersRequest,
): Promise<Answers> {
  const found = new Map<string, JobRow>()
  for (const id of jobIds) {
    const job = await findJob(store, id)
    found.set(job.id, job)
  }
  const jobs = [...found.values()]
  const search = await searchTasks(store, jobs, query)
  const limit = tasksPerPage(jobs)
  const { items: names, total } = await listTaskNames(store, search, { offset: (page - 1) * limit, limit })
  return {
    items: await loadRows(store, names, { search, attempt }),
    total,
    page_size: limit,
    attempts: Math.max(...jobs.map(({ plan }) => plan.attempts)),
    counts: await countChoices(store, search),
    tags: await mergeTags(store, jobs),
  }
}

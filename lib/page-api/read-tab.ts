import { z } from 'zod'
import type { ReviewResults } from '@/lib/results/schemas/reviews'
import type { Choice } from '@/lib/results/trial-kinds'
import type { VerifierMeans } from '@/lib/results/verifier-means'
import { getReviewResults } from '@/lib/store/agreement/get-review-results'
import { browseAnnotations, type BrowsedAnnotations } from '@/lib/store/annotations/browse-annotations'
import { browseCauses, type BrowsedCauses, findCauseLabel } from '@/lib/store/causes/browse-causes'
import type { FilterChoices } from '@/lib/store/jobs/count-choices'
import { getVerifierMeans } from '@/lib/store/jobs/get-verifier-means'
import { findJob } from '@/lib/store/jobs/job-row'
import { type Answers, listAnswers } from '@/lib/store/jobs/list-answers'
import { listEvents, type LoggedEvent } from '@/lib/store/jobs/list-events'
import {
  countTaskTags,
  type ListedTask,
  listTaskRows,
  listTasks,
  type TaskRow,
  tasksPerPage,
} from '@/lib/store/jobs/list-task-rows'
import { loadTaskStarts } from '@/lib/store/jobs/load-task-starts'
import type { Page } from '@/lib/store/page'
import type { Store } from '@/lib/store/store'
import { browseTrials, type ListedTrial } from '@/lib/store/trials/list-trials'
import { oneLine } from '@/lib/values/format'
import { JOB_TABS } from '@/lib/viewing/job-query'
import { answersQuery, optionalText, trialQuery } from './inputs'
import { pageRequest } from './paging'

const CHOICE_START_LENGTH = 60

export const tabQuery = trialQuery.extend({
  ...answersQuery.shape,
  tab: z.enum(JOB_TABS),
  named: optionalText,
})

type WithTaskStart<Row> = Row & { task_start: string }

/** Pairs, since a Task's name may be any text. */
type TaskStarts = [name: string, start: string][]

type TabData =
  | ({ tab: 'answers' } & Answers)
  | ({ tab: 'tasks'; tags: Choice[]; page_size: number } & Page<TaskRow>)
  | ({ tab: 'trials'; choices: FilterChoices; task_starts: TaskStarts; cause_label: string | null } & Page<
      WithTaskStart<ListedTrial>
    >)
  | ({ tab: 'causes' } & BrowsedCauses)
  | ({ tab: 'labels' } & BrowsedAnnotations)
  | { tab: 'verifiers'; means: VerifierMeans[] }
  | { tab: 'reviews'; results: ReviewResults[]; task_starts: TaskStarts }
  | { tab: 'spend' }
  | ({ tab: 'events'; task_starts: TaskStarts } & Page<LoggedEvent>)
  | ({ tab: 'pins' } & Page<ListedTask>)

/** The rows under the tab that the URL names. */
export async function readTab(
  store: Store,
  jobId: string,
  { tab, page, named, ...query }: z.output<typeof tabQuery>,
): Promise<TabData> {
  const job = await findJob(store, jobId)
  const { id } = job
  const request = pageRequest(page)
  switch (tab) {
    case 'answers':
      return { tab, ...(await listAnswers(store, [id], { ...query, page })) }
    case 'tasks': {
      const page_size = tasksPerPage([job])
      const asked = { ...pageRequest(page, page_size), named, tag: query.tag, order: query.order }
      return {
        tab,
        page_size,
        tags: await countTaskTags(store, job),
        ...(await listTaskRows(store, id, asked)),
      }
    }
    case 'trials': {
      const { items, ...rest } = await browseTrials(store, id, { ...request, ...query })
      const choices = rest.choices.task.map(({ value }) => value)
      const starts = await loadTaskStarts(store, id, [...choices, ...items.map(({ task }) => task)])
      return {
        tab,
        ...rest,
        cause_label: await findCauseLabel(store, id, query.cause),
        items: items.map((trial) => ({ ...trial, task_start: starts.get(trial.task) ?? '' })),
        task_starts: choices.map((name) => [name, oneLine(starts.get(name) ?? '', CHOICE_START_LENGTH)]),
      }
    }
    case 'causes':
      return { tab, ...(await browseCauses(store, id, request)) }
    case 'labels':
      return { tab, ...(await browseAnnotations(store, id, request)) }
    case 'verifiers':
      return { tab, means: await getVerifierMeans(store, id) }
    case 'reviews': {
      const results = await getReviewResults(store, id)
      const names = results
        .flatMap(({ verifiers, reviewers, tuned }) => [
          ...verifiers,
          ...(reviewers ? [reviewers] : []),
          ...tuned.flatMap(({ versions }) => versions.map(({ tuning }) => tuning)),
        ])
        .flatMap(({ disagreements }) => disagreements.map(({ task }) => task))
      return { tab, results, task_starts: [...(await loadTaskStarts(store, id, names))] }
    }
    case 'spend':
      return { tab }
    case 'events': {
      const events = await listEvents(store, id, request)
      const names = events.items.flatMap(({ trial }) => trial?.task ?? [])
      return { tab, ...events, task_starts: [...(await loadTaskStarts(store, id, names))] }
    }
    case 'pins':
      return { tab, ...(await listTasks(store, job, request)) }
  }
}

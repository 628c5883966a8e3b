'use client'

import { parseAsString, parseAsStringLiteral, useQueryStates } from 'nuqs'
import type { ReactNode } from 'react'
import { useRead } from '@/app/_lib/use-read'
import { AnswersView, diffBaseAt } from '@/app/jobs/_answers/answers-view'
import { TrialPanel } from '@/app/jobs/_answers/trial-panel'
import type { AnswersQuery } from '@/components/answers/answer-filters'
import { type AnswerColumn, listRowsOf } from '@/components/answers/columns'
import { trialHref } from '@/components/job/links'
import { parseAsAttempt, trialQueryParsers } from '@/components/job/trial-query'
import { Card } from '@/components/ui/card'
import { Pager } from '@/components/ui/pager'
import { TASK_ORDERS } from '@/lib/domain/trial/filter'
import { read } from '@/lib/page-api/read'
import { compareParams } from './search-params'

/** Its `tag` is the comparison's. */
const answerParams = {
  ...trialQueryParsers,
  order: parseAsStringLiteral(TASK_ORDERS),
  attempt: parseAsAttempt,
  diff: parseAsString,
  page: compareParams.page,
}

interface AnswersProps {
  /** The first gives each row its input and answer key. */
  jobIds: string[]
  columns: readonly AnswerColumn[]
  /** The one that the rest of the page scores by. */
  verifier: string | null | undefined
  version: number
}

export function Answers({ jobIds, columns, verifier, version }: AnswersProps): ReactNode {
  const [{ diff, ...asked }, setParams] = useQueryStates(answerParams, { history: 'push' })
  const { data: answers } = useRead(read('answers', { ...asked, job_ids: jobIds }), { version })
  if (!answers) {
    return (
      <p role="status" className="h-96 p-4 text-muted">
        Loading the answers…
      </p>
    )
  }

  function change(changed: AnswersQuery): void {
    const keepsRows = 'attempt' in changed || 'diff' in changed
    // Back leaves what was typed in one step, and not letter by letter.
    const history = asked.q && changed.q ? 'replace' : 'push'
    void setParams({ ...changed, ...(!keepsRows && { page: null }) }, { history })
  }

  const shown = { answers, columns, query: { ...asked, diff } }
  const paging = {
    page: asked.page,
    pageSize: answers.page_size,
    total: answers.total,
    onPage: (page: number, options?: { history: 'replace' }) => void setParams({ page }, options),
  }
  return (
    <TrialPanel
      list={{ ...paging, rows: listRowsOf(answers.items, columns) }}
      hrefOf={(trial) => trialHref(trial, asked)}
      baseOf={(place) => diffBaseAt(shown, place)}
    >
      <Card className="overflow-clip [--covered:3rem]">
        {verifier && (
          <p className="px-4 pt-2 text-warn">
            These verdicts are from all the Verifiers, and not from {verifier} alone.
          </p>
        )}
        <AnswersView {...shown} onChange={change} />
        <Pager {...paging} rows={answers.items.length} />
      </Card>
    </TrialPanel>
  )
}

'use client'

import { ArrowRight, CheckCheck } from 'lucide-react'
import type { ReactNode } from 'react'
import { usePageRead } from '@/app/_lib/use-read'
import { QueueTable } from '@/components/review/queue-table'
import { useHoldsRole } from '@/components/shell/viewer'
import { ButtonLink } from '@/components/ui/button'
import { Card } from '@/components/ui/card'
import { EmptyState } from '@/components/ui/empty-state'
import { PageHeader } from '@/components/ui/page-header'
import type { ShownGroup } from '@/lib/page-api/answers'
import { read } from '@/lib/page-api/read'
import { countOf } from '@/lib/values/format'

const NEXT_HREF = '/reviews/next'

function hrefOf({ job, verifier_name }: ShownGroup): string {
  return `${NEXT_HREF}?${new URLSearchParams({ ...(job && { job: job.id }), verifier: verifier_name })}`
}

export function QueueClient(): ReactNode {
  const { trials, groups } = usePageRead(read('reviewQueue', {}))
  const isMember = useHoldsRole('member')
  const canStart = groups.some((group) => group.open_to_reviewer > 0)
  return (
    <>
      <PageHeader
        title="Reviews"
        status={
          trials > 0 && (
            <span className="text-muted">{countOf(trials, 'Trial awaits', 'Trials await')} review</span>
          )
        }
        actions={
          canStart && (
            <ButtonLink variant="primary" href={NEXT_HREF}>
              Start grading
              <ArrowRight className="size-3.5" />
            </ButtonLink>
          )
        }
      />
      <Card>
        {groups.length > 0 ? (
          <QueueTable groups={groups} hrefOf={hrefOf} />
        ) : (
          <EmptyState icon={CheckCheck} title="Nothing awaits review">
            {isMember ? (
              <>
                <p>
                  Trials wait here for a person to grade them. Send some from any Job&apos;s page, or add a
                  human Verifier to your eval for what code cannot judge.
                </p>
                <ButtonLink href="/jobs">See the Jobs and their scores</ButtonLink>
              </>
            ) : (
              <p>Trials appear here when your team sends them to review.</p>
            )}
          </EmptyState>
        )}
      </Card>
    </>
  )
}

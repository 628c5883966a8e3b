'use client'

import { type ReactNode, useState } from 'react'
import { ScanActions } from '@/app/jobs/scan-actions'
import { PreferenceLine } from '@/components/compare/verdicts/preference-line'
import { auditGradingHref, VIEWS_ID } from '@/components/job/links'
import { Button, ButtonLink } from '@/components/ui/button'
import { Card } from '@/components/ui/card'
import { Link } from '@/components/ui/link'
import type { BenchmarkWithChoices, OverviewWithChoices } from '@/lib/page-api/answers'
import { remarkOnPreference } from '@/lib/results/compare/preference-words'
import { labelPair } from '@/lib/results/compare/sentence'
import { describeScanSpend } from '@/lib/results/scan-words'
import type { Preference } from '@/lib/results/schemas/preferences'
import { AskWhichIsBetter } from './ask-which-is-better'
import { sideBySideHref } from './trials/search-params'

interface AskedProps {
  overview: OverviewWithChoices
  preference: Preference
}

function Asked({ overview, preference }: AskedProps): ReactNode {
  const { job_id, name, judge, waiting, examples } = preference
  const names = labelPair(overview, preference)
  const remarks = [...remarkOnPreference(preference), judge && `Spend: ${describeScanSpend(judge)}`]
  return (
    <section
      aria-label={judge ? `Picks of ${judge.model}` : `Picks under ${name}`}
      className="space-y-1.5 px-4 py-3"
    >
      <PreferenceLine overview={overview} preference={preference} />
      <div className="flex flex-wrap items-center gap-x-2">
        <p className="mr-auto min-w-64 flex-1 wrap-anywhere text-muted">{remarks.join(' ')}</p>
        {judge ? (
          <ScanActions
            scan={{ id: name, model: judge.model, lacking: waiting, isRunning: judge.is_running }}
            gives="picks"
          />
        ) : (
          <ButtonLink variant="quiet" href={`/jobs/${job_id}?tab=reviews#${VIEWS_ID}`}>
            Reviewers’ progress
          </ButtonLink>
        )}
        {!judge && waiting > 0 && <ButtonLink href={auditGradingHref(job_id, name)}>Grade</ButtonLink>}
      </div>
      {examples.length > 0 && (
        <details>
          <summary className="text-xs/6 font-medium text-muted hover:text-ink">Some of the picks</summary>
          {judge && (
            <p className="pb-1 text-xs text-muted">
              In its reasons, the first attempt is that of{' '}
              {preference.first === 'candidate' ? names.candidate : names.baseline}.
            </p>
          )}
          <ul className="text-xs">
            {examples.map(({ task, candidate_trial_id, baseline_trial_id, preference, reason }) => (
              <li key={task} className="border-t">
                <Link
                  href={sideBySideHref({ left: baseline_trial_id, right: candidate_trial_id }, null)}
                  className="flex flex-wrap gap-x-4 py-1 hover:bg-sunken/60"
                >
                  <span className="w-48 truncate font-medium">{task}</span>
                  <span className="w-48 truncate">
                    For {preference > 0 ? names.candidate : names.baseline}
                  </span>
                  <span className="min-w-48 flex-1 wrap-anywhere text-muted">{reason}</span>
                </Link>
              </li>
            ))}
          </ul>
        </details>
      )}
    </section>
  )
}

export function Preferences({
  overview,
  benchmark,
}: {
  overview: OverviewWithChoices
  benchmark: BenchmarkWithChoices
}): ReactNode {
  const [isAsking, setAsking] = useState(false)
  return (
    <Card
      title="Which is better?"
      note="People or a judge see both answers to a Task, blind, and pick one. It changes no score."
      actions={
        <Button
          variant={benchmark.preferences.length > 0 ? 'plain' : 'primary'}
          onClick={() => setAsking(true)}
        >
          Ask which is better
        </Button>
      }
    >
      <div className="divide-y">
        {benchmark.preferences.map((preference) => (
          <Asked
            key={preference.candidate_job_id + preference.job_id + preference.name}
            overview={overview}
            preference={preference}
          />
        ))}
        {benchmark.preferences.length === 0 && (
          <p className="px-4 py-8 text-center text-muted">Nobody has been asked about these Agents yet.</p>
        )}
      </div>
      {isAsking && (
        <AskWhichIsBetter overview={overview} pairs={benchmark.pairs} onClose={() => setAsking(false)} />
      )}
    </Card>
  )
}

import { ArrowRight } from 'lucide-react'
import type { ReactNode } from 'react'
import { TextDiff } from '@/components/content/text-diff'
import {
  describeNoChange,
  formatChangedValue,
  listChanges,
  type ListedChange,
} from '@/lib/results/compare/changes'
import type { Overview } from '@/lib/results/compare/overview'
import type { Pair } from '@/lib/results/schemas/comparison'
import { countOf, oneLine } from '@/lib/values/format'

/** More would push the verdict down the page, so they start folded. */
const MAX_OPEN = { prompts: 2, values: 4 }
const MAX_VALUE_LENGTH = 300

function Value({ change, side }: { change: ListedChange; side: 'before' | 'after' }): ReactNode {
  return oneLine(formatChangedValue(change, change[side]), MAX_VALUE_LENGTH)
}

function ChangeList({ prompts, values }: Record<'prompts' | 'values', ListedChange[]>): ReactNode {
  return (
    <dl className="grid grid-cols-1 gap-x-6 gap-y-1.5 sm:flex sm:flex-wrap">
      {prompts.map(({ label, before, after }, index) => (
        <div key={index} className="grid min-w-0 basis-full grid-cols-1 gap-1">
          <dt className="wrap-anywhere text-muted">{label}</dt>
          <dd>
            <TextDiff before={before ?? ''} after={after ?? ''} by="lines" />
          </dd>
        </div>
      ))}
      {values.map((change, index) => (
        <div key={index} className="flex min-w-0 flex-wrap gap-x-2 wrap-anywhere">
          <dt className="text-muted">{change.label}</dt>
          <dd className="min-w-0">
            <Value change={change} side="before" />{' '}
            <ArrowRight role="img" aria-label="to" className="inline size-3 text-muted" />{' '}
            <span className="font-medium">
              <Value change={change} side="after" />
            </span>
          </dd>
        </div>
      ))}
    </dl>
  )
}

/** What differs from the baseline to the candidates. */
export function Changes({ overview, pairs }: { overview: Overview; pairs: readonly Pair[] }): ReactNode {
  const noChange = describeNoChange(pairs)
  const changes = listChanges(overview, pairs)
  if (changes.length === 0 && !noChange) return null
  const prompts = changes.filter(({ kind }) => kind === 'prompt')
  const values = changes.filter(({ kind }) => kind !== 'prompt')
  const isFolded = prompts.length > MAX_OPEN.prompts || values.length > MAX_OPEN.values
  const list = <ChangeList prompts={prompts} values={values} />
  return (
    <section aria-label="What differs" className="min-w-0 rounded-lg border bg-surface px-4 py-2">
      {noChange ? (
        <p className="text-muted">{noChange}</p>
      ) : isFolded ? (
        <details>
          <summary className="cursor-pointer wrap-anywhere">
            {countOf(changes.length, 'difference')} from the baseline:{' '}
            <span className="text-muted">{[...new Set(changes.map(({ name }) => name))].join(', ')}</span>
          </summary>
          <div className="mt-2">{list}</div>
        </details>
      ) : (
        list
      )}
    </section>
  )
}

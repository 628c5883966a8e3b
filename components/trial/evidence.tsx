import type { ReactNode } from 'react'
import { Code } from '@/components/content/blocks'
import { TextDiff } from '@/components/content/text-diff'
import { parseStructure, toCompactJson } from '@/components/content/text'
import { splitEvidence } from '@/lib/viewing/evidence'
import { Section } from './details'

const SHORT = 40

/** Data is compared by its lines, which show where in it the difference is. */
function laidOut(text: string): string {
  const data = parseStructure(text)
  return data === null ? text : toCompactJson(data)
}

function Mismatch({ expected, actual }: { expected: string; actual: string }): ReactNode {
  if (expected.length <= SHORT && actual.length <= SHORT) {
    return (
      <dl className="grid grid-cols-[auto_minmax(0,1fr)] items-baseline gap-x-3 text-xs">
        <dt className="text-muted">Expected</dt>
        <dd>
          <Code text={expected} />
        </dd>
        <dt className="text-muted">Got</dt>
        <dd>
          <Code text={actual} />
        </dd>
      </dl>
    )
  }
  return (
    <div className="space-y-0.5">
      <p className="text-xs text-muted">
        <span className="text-bad">− Expected</span> <span className="ml-2 text-good">+ Got</span>
      </p>
      <TextDiff before={laidOut(expected)} after={laidOut(actual)} by="lines" />
    </div>
  )
}

export function Evidence({ evidence }: { evidence: readonly string[] }): ReactNode {
  if (evidence.length === 0) return null
  return (
    <Section title="Evidence">
      <div className="space-y-1.5 rounded-md bg-sunken px-2.5 py-2 [&_pre]:text-[11px]/4">
        {splitEvidence(evidence).map((part, index) => (
          <div key={index}>
            {typeof part === 'string' ? <Code text={part} lines={6} /> : <Mismatch {...part} />}
          </div>
        ))}
      </div>
    </Section>
  )
}

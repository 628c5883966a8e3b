'use client'

import clsx from 'clsx'
import { ArrowRightToLine, Bot, CircleSlash, CornerDownRight, EyeOff, type LucideIcon } from 'lucide-react'
import { type ReactNode, use } from 'react'
import type { ModelCallRecord } from '@/lib/domain/trial/episode'
import { TimelineContext } from './timeline-context'

interface AudienceWords {
  label: string
  meaning: string
  /** All that a reviewer is told, if anything. */
  plain?: string
  icon: LucideIcon
}

const HIDDEN = { plain: 'hidden from the Agent', icon: EyeOff }

/** Who could see each field of a record. */
export const AUDIENCES = {
  model: {
    label: 'sent to the model',
    meaning: 'A recorded request holds it, and the model answered.',
    icon: ArrowRightToLine,
  },
  failedCall: {
    label: 'in a failed call',
    meaning: 'It was meant for the model, but the call failed.',
    plain: 'never reached the model',
    icon: CircleSlash,
  },
  transcript: {
    label: 'from the transcript',
    meaning:
      'The run kept a transcript but not its requests, so the model may have been sent something else.',
    icon: CornerDownRight,
  },
  agent: { label: 'from the Agent', meaning: 'The Agent said or did it.', icon: Bot },
  harness: {
    label: 'sent to the Harness',
    meaning: 'It went to the code that runs the model, and so possibly to the model.',
    icon: CornerDownRight,
  },
  training: { label: 'training only', meaning: 'Hidden from the Agent, and not in the score.', ...HIDDEN },
  scoring: { label: 'scoring only', meaning: 'Hidden from the Agent. Verifiers can read it.', ...HIDDEN },
  display: { label: 'display only', meaning: 'Hidden from the Agent. It is drawn for people.', ...HIDDEN },
} satisfies Record<string, AudienceWords>

export type Audience = keyof typeof AUDIENCES

/** Only a recorded request that was answered is known to have been seen by a model. */
export function audienceOfRequest({ error, reconstructed }: ModelCallRecord): Audience {
  if (error !== null) return 'failedCall'
  return reconstructed ? 'transcript' : 'model'
}

export const LABEL = 'font-sans text-[11px]/5 text-muted'

export function AudienceLabel({ audience }: { audience: Audience }): ReactNode {
  const { label, meaning, plain }: AudienceWords = AUDIENCES[audience]
  if (use(TimelineContext).forReviewer) return plain && <span className={LABEL}>{plain}</span>
  return (
    <span title={meaning} className={LABEL}>
      {label}
    </span>
  )
}

interface FieldProps {
  name: string
  audience: Audience
  /** Says more exactly than the audience who saw it. */
  label?: ReactNode
  /** On the heading's line: a short value, or a control. */
  inline?: ReactNode
  children?: ReactNode
}

export function Field({ name, audience, label, inline, children }: FieldProps): ReactNode {
  const { icon: Icon } = AUDIENCES[audience]
  return (
    <div role="group" aria-label={name} className="relative min-w-0 pl-6">
      <Icon
        className={clsx(
          'absolute top-0.75 left-0 size-3.5',
          audience === 'agent' ? 'text-accent' : 'text-muted/70',
        )}
      />
      <div className="flex flex-wrap items-baseline gap-x-2 text-xs/5 @max-md:pr-11">
        <span className={clsx('font-medium wrap-anywhere', Icon === EyeOff && 'text-muted')}>{name}</span>
        {inline}
        {label ? <span className={LABEL}>{label}</span> : <AudienceLabel audience={audience} />}
      </div>
      {children && <div className="mt-0.5">{children}</div>}
    </div>
  )
}

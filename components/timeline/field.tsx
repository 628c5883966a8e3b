import clsx from 'clsx'
import { ArrowRightToLine, Bot, CircleSlash, CornerDownRight, EyeOff, type LucideIcon } from 'lucide-react'
import type { ReactNode } from 'react'
import type { ModelCallRecord } from '@/lib/domain/trial/episode'

/** Who could see each field of a record. */
export const AUDIENCES = {
  model: { label: 'Sent to the model', icon: ArrowRightToLine },
  failedCall: { label: 'Meant for the model, but the call failed', icon: CircleSlash },
  transcript: { label: 'In the transcript, and so possibly sent to the model', icon: CornerDownRight },
  agent: { label: 'From the Agent', icon: Bot },
  harness: { label: 'Sent to the Harness, and so possibly to the model', icon: CornerDownRight },
  training: { label: 'Training only, not in the score', icon: EyeOff },
  scoring: { label: 'Scoring only, hidden from the Agent', icon: EyeOff },
  display: { label: 'Display only, hidden from the Agent', icon: EyeOff },
} satisfies Record<string, { label: string; icon: LucideIcon }>

export type Audience = keyof typeof AUDIENCES

/** Only a recorded request that was answered is known to have been seen by a model. */
export function audienceOfRequest({ error, reconstructed }: ModelCallRecord): Audience {
  if (error !== null) return 'failedCall'
  return reconstructed ? 'transcript' : 'model'
}

interface FieldProps {
  name: string
  audience: Audience
  /** Says more exactly than the audience who saw it. */
  label?: ReactNode
  /** On the heading's line: a short value, or a control. */
  inline?: ReactNode
  /** Draws the name as softly as that of a field hidden from the Agent. */
  quiet?: boolean
  children?: ReactNode
}

export function Field({ name, audience, label, inline, quiet, children }: FieldProps): ReactNode {
  const { label: usualLabel, icon: Icon } = AUDIENCES[audience]
  const isQuiet = Icon === EyeOff || quiet
  return (
    <div role="group" aria-label={name} className="relative min-w-0 pl-6">
      <Icon
        className={clsx(
          'absolute top-0.75 left-0 size-3.5',
          audience === 'agent' ? 'text-accent' : 'text-muted',
        )}
      />
      <div className="flex flex-wrap items-baseline gap-x-2 text-xs/5 @max-md:pr-11">
        <span className={clsx('wrap-anywhere', isQuiet ? 'font-medium text-muted' : 'font-semibold')}>
          {name}
        </span>
        {inline}
        <span className="text-[11px]/5 text-muted">{label ?? usualLabel}</span>
      </div>
      {children && <div className="mt-0.5">{children}</div>}
    </div>
  )
}

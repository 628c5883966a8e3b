'use client'

import { type ReactNode, use } from 'react'
import { Terminal } from '@/components/content/blocks'
import { Content } from '@/components/content/content'
import { KeyValues } from '@/components/content/key-values'
import { parseStructure, toReadable } from '@/components/content/text'
import type { ResetRecord, StepRecord } from '@/lib/domain/trial/episode'
import { formatDecimal, oneLine } from '@/lib/values/format'
import { toText } from '@/lib/values/json'
import { readAction } from '@/lib/viewing/actions'
import { fileShownBy, languageOfPath } from '@/lib/viewing/languages'
import type { TimelineEntry } from '@/lib/viewing/timeline'
import { labelAction } from '@/lib/viewing/turn-label'
import { Actions } from './action'
import { CustomerWords } from './customer-words'
import { DeliveryLabel } from './delivery-label'
import { Field } from './field'
import { TimelineContext } from './timeline-context'
import { View } from './view'

/** A step after which the episode goes on says nothing of that. */
function describeEnding({ terminated, truncated }: StepRecord, forReviewer: boolean): string | null {
  const words = forReviewer
    ? ['ended here', 'cut short here']
    : ['ended (terminated)', 'cut short (truncated)']
  return [terminated && words[0], truncated && words[1]].filter(Boolean).join(' and ') || null
}

const MAX_INLINE_INFO = 60

/** What the Agent never had, on one line where it fits. */
function Hidden({ record }: { record: ResetRecord | StepRecord }): ReactNode {
  const { forReviewer = false } = use(TimelineContext)
  const step = record.kind === 'environment.step' ? record : null
  const ending = step && describeEnding(step, forReviewer)
  const info = Object.entries(record.info)
  const line = info.map(([name, value]) => `${name}: ${toText(value) || String(value)}`).join(' ')
  const isShort = line.length <= MAX_INLINE_INFO && !line.includes('\n')
  return (
    <div className="flex flex-wrap gap-x-5 text-muted empty:hidden">
      {step && step.reward !== null && (
        <Field name="Reward" audience="training" inline={<span>{formatDecimal(step.reward)}</span>} />
      )}
      {ending && (
        <Field name="Episode" audience="scoring" inline={<span className="text-ink">{ending}</span>} />
      )}
      {info.length > 0 &&
        (isShort ? (
          <Field
            name="Info"
            audience="scoring"
            inline={<code className="text-[11px]">{toReadable(line)}</code>}
          />
        ) : (
          <div className="min-w-0 basis-full">
            <Field name="Info" audience="scoring">
              <KeyValues items={info} />
            </Field>
          </div>
        ))}
    </div>
  )
}

/** A command's output is drawn as a terminal, and a file that was read in its language. */
function Observation({ record, place }: TransitionProps): ReactNode {
  const { observation, view } = record
  const action = record.kind === 'environment.step' ? readAction(record.action, record.arguments) : null
  const file =
    action?.kind === 'read' ? action.path : action?.kind === 'command' && fileShownBy(action.command)
  const language = file ? languageOfPath(file) : null
  const isCode =
    language && typeof observation === 'string' && observation.trim() !== '' && !parseStructure(observation)
  const content = isCode ? (
    <Terminal text={observation} language={language} />
  ) : (
    // Where a view draws the same state, the start of the observation is enough.
    <Content
      value={observation}
      as={place.answers_command ? 'output' : 'terminal'}
      lines={view ? 3 : undefined}
    />
  )
  return place.answers_command && toReadable(toText(observation)).trim() !== '' ? (
    <div className="terminal">{content}</div>
  ) : (
    content
  )
}

/** Says which call an observation answers: by name right after the call, and further on by its arguments too. */
function CallCaption({ step, followsCall }: { step: StepRecord; followsCall: boolean }): ReactNode {
  const caption = followsCall ? step.action : oneLine(labelAction(step.action, step.arguments).label, 60)
  return <code className="text-[11px] wrap-anywhere text-muted">{toReadable(caption)}</code>
}

/** The error then stands in the observation's place. */
export function isOnlyError({ observation, error }: ResetRecord | StepRecord): boolean {
  return error !== null && (observation ?? '') === ''
}

const NAMES = { reset: 'First observation', step: 'Observation' }
const PLAIN_NAMES = { reset: 'At the start', step: 'Result' }

interface TransitionProps {
  record: ResetRecord | StepRecord
  place: Pick<TimelineEntry, 'opens_turn' | 'follows_call' | 'answers_command' | 'repeats_reply' | 'delivery'>
}

/** What the Environment did, at the start or in answer to an action. */
export function Transition({ record, place }: TransitionProps): ReactNode {
  const { forReviewer } = use(TimelineContext)
  const { view } = record
  const step = record.kind === 'environment.step' ? record : null
  // A step that answers a tool call would only repeat it, so it just names the action.
  const answersCall = step?.tool_call_id !== undefined && !place.opens_turn
  if (record.customer && record.error === null) {
    return (
      <>
        {step && !answersCall && !place.repeats_reply && (
          <Field name="Reply" audience="agent">
            <Content value={step.arguments.message} as="markdown" lines={20} />
          </Field>
        )}
        <CustomerWords record={record} simulated={record.customer.simulated} delivery={place.delivery} />
      </>
    )
  }
  return (
    <>
      {step?.action && !answersCall && (
        <Field name="Action" audience="agent">
          <Actions actions={[{ name: step.action, input: step.arguments }]} />
        </Field>
      )}
      <div className="flex gap-x-5 gap-y-2 @max-xl:flex-col">
        <div className="min-w-0 flex-1 space-y-1">
          {!isOnlyError(record) && (
            <Field
              name={(forReviewer ? PLAIN_NAMES : NAMES)[step ? 'step' : 'reset']}
              audience="harness"
              label={place.delivery && <DeliveryLabel delivery={place.delivery} />}
              inline={
                answersCall && step.action && <CallCaption step={step} followsCall={place.follows_call} />
              }
            >
              <Observation record={record} place={place} />
            </Field>
          )}
          <Hidden record={record} />
        </div>
        {view && (
          <div className="shrink-0 @xl:w-66">
            <Field name="View" audience="display">
              <View view={view} />
            </Field>
          </div>
        )}
      </div>
    </>
  )
}

import type { ReactNode } from 'react'
import { Content } from '@/components/content/content'
import { KeyValues } from '@/components/content/key-values'
import { toReadable } from '@/components/content/text'
import type { ResetRecord, StepRecord } from '@/lib/domain/trial/episode'
import { formatDecimal, oneLine } from '@/lib/values/format'
import { stringifyJson } from '@/lib/values/json'
import type { TimelineEntry } from '@/lib/viewing/timeline'
import { Action, ActionList } from './action'
import { CustomerWords } from './customer-words'
import { DeliveryLabel } from './delivery-label'
import { Field } from './field'
import { View } from './view'

function describeEnding({ terminated, truncated }: StepRecord): string | null {
  if (terminated === null && truncated === null) return null
  return [terminated && 'terminated', truncated && 'truncated'].filter(Boolean).join(' and ') || 'continues'
}

function StepSignals({ step }: { step: StepRecord }): ReactNode {
  const ending = describeEnding(step)
  return (
    <>
      {step.reward !== null && (
        <Field name="Reward" audience="training" inline={<span>{formatDecimal(step.reward)}</span>} />
      )}
      {ending && <Field name="Episode" audience="scoring" inline={<span>{ending}</span>} />}
    </>
  )
}

/** Says which call an observation answers: by name right after the call, and further on by its arguments too. */
function CallCaption({ step, followsCall }: { step: StepRecord; followsCall: boolean }): ReactNode {
  const caption = followsCall ? step.action : `${step.action} ${oneLine(stringifyJson(step.arguments), 60)}`
  return <code className="wrap-anywhere">{toReadable(caption)}</code>
}

/** The error then stands in the observation's place. */
export function isOnlyError({ observation, error }: ResetRecord | StepRecord): boolean {
  return error !== null && (observation ?? '') === ''
}

interface TransitionProps {
  record: ResetRecord | StepRecord
  place: Pick<TimelineEntry, 'opens_turn' | 'follows_call' | 'repeats_reply' | 'delivery'>
}

/** What the Environment did, at the start or in answer to an action. */
export function Transition({ record, place }: TransitionProps): ReactNode {
  const { observation, info, view } = record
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
          <ActionList>
            <Action name={step.action} input={step.arguments} />
          </ActionList>
        </Field>
      )}
      <div className="flex gap-x-5 gap-y-2 @max-xl:flex-col">
        <div className="min-w-0 flex-1 space-y-1">
          {!isOnlyError(record) && (
            <Field
              name={step ? 'Observation' : 'First observation'}
              audience="harness"
              label={place.delivery && <DeliveryLabel delivery={place.delivery} />}
              inline={
                answersCall && step.action && <CallCaption step={step} followsCall={place.follows_call} />
              }
            >
              {/* Where a view draws the same state, the start of the observation is enough. */}
              <Content value={observation} as="terminal" lines={view ? 3 : undefined} />
            </Field>
          )}
          {step && <StepSignals step={step} />}
          {Object.keys(info).length > 0 && (
            <Field name="Info" audience="scoring">
              <KeyValues items={Object.entries(info)} />
            </Field>
          )}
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

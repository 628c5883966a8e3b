import type { ReactNode } from 'react'
import { Content } from '@/components/content/content'
import { SimulatedTag } from '@/components/ui/tag'
import type { ResetRecord, StepRecord } from '@/lib/domain/trial/episode'
import type { Delivery } from '@/lib/viewing/delivery'
import { DeliveryLabel } from './delivery-label'
import { Field } from './field'

interface CustomerWordsProps {
  record: ResetRecord | StepRecord
  simulated: boolean
  delivery: Delivery | null
}

function describeEnding(record: ResetRecord | StepRecord): string | null {
  if (record.terminated) return 'The customer ended the conversation'
  return record.truncated ? 'The conversation reached its limit of replies' : null
}

/** An observation that is a customer's side of a conversation. */
export function CustomerWords({ record, simulated, delivery }: CustomerWordsProps): ReactNode {
  const ending = describeEnding(record)
  return (
    <>
      {record.observation !== '' && (
        <Field
          name="Customer"
          audience="harness"
          inline={simulated && <SimulatedTag />}
          label={delivery && <DeliveryLabel delivery={delivery} />}
        >
          <div className="w-fit max-w-full rounded-lg rounded-tl-xs bg-sunken px-3 py-2">
            <Content value={record.observation} as="plain" lines={20} />
          </div>
        </Field>
      )}
      {ending && <Field name="Episode" audience="scoring" inline={<span>{ending}</span>} />}
    </>
  )
}

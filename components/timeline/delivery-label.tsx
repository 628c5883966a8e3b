'use client'

import { type ReactNode, use } from 'react'
import { formatCount } from '@/lib/values/format'
import type { Delivery } from '@/lib/viewing/delivery'
import { AudienceLabel } from './field'
import { RecordLink } from './record-link'
import { TimelineContext } from './timeline-context'

function Place({ record, turn = null }: { record: number; turn?: number | null }): ReactNode {
  return <RecordLink sequence={record}>{turn === null ? null : `turn ${formatCount(turn)}`}</RecordLink>
}

/** Where the model did not get it as it stands, which a reviewer needs to know too. */
function warningOf(delivery: Delivery): ReactNode {
  switch (delivery.state) {
    case 'altered':
      return (
        <>
          reached the model shortened or changed, in <Place {...delivery} />
        </>
      )
    case 'call_failed':
      return (
        <>
          did not reach the model, whose call failed in <Place {...delivery} />
        </>
      )
    case 'absent':
      return 'not found in any request to the model'
    case 'not_found_by':
      return (
        <>
          not found in any request to the model up to <Place {...delivery} />
        </>
      )
    default:
      return null
  }
}

/** Who saw an observation, as the recorded requests show it. */
export function DeliveryLabel({ delivery }: { delivery: Delivery }): ReactNode {
  const { forReviewer } = use(TimelineContext)
  const warning = warningOf(delivery)
  if (forReviewer) return warning && <span className="text-warn">{warning}</span>
  if (delivery.state === 'reached')
    return (
      <>
        reached the model in <Place {...delivery} />
      </>
    )
  return (
    <>
      <AudienceLabel audience="harness" />
      {warning && <span className="text-warn"> · {warning}</span>}
      {delivery.state === 'no_later_call' && ' · no model call follows'}
    </>
  )
}

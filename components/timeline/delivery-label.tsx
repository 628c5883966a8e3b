import type { ReactNode } from 'react'
import { formatCount } from '@/lib/values/format'
import type { Delivery } from '@/lib/viewing/delivery'
import { RecordLink } from './record-link'

function describe(delivery: Delivery): ReactNode {
  switch (delivery.state) {
    case 'reached':
    case 'altered':
    case 'call_failed': {
      const { state, record, turn } = delivery
      const link = (
        <RecordLink sequence={record}>{turn === null ? null : `turn ${formatCount(turn)}`}</RecordLink>
      )
      if (state === 'reached') return <>Reached the model in {link}</>
      if (state === 'call_failed')
        return <span className="text-warn">Sent to the Harness, but the model call failed in {link}</span>
      return <span className="text-warn">Reached the model shortened or changed, in {link}</span>
    }
    case 'absent':
      return <span className="text-warn">Sent to the Harness, but no recorded request holds it</span>
    case 'not_found_by':
      return (
        <span className="text-warn">
          Sent to the Harness, but no request up to <RecordLink sequence={delivery.record} /> holds it
        </span>
      )
    case 'no_later_call':
      return 'Sent to the Harness. No model call is recorded after it'
    case 'no_calls':
      return 'Sent to the Harness. This execution recorded no model call'
    case 'reconstructed':
      return (
        <span title="The requests were pieced together from a transcript, so they prove nothing">
          Sent to the Harness, and so possibly to the model (not checked)
        </span>
      )
  }
}

/** Who saw an observation, as the recorded requests show it. */
export function DeliveryLabel({ delivery }: { delivery: Delivery }): ReactNode {
  return <span>{describe(delivery)}</span>
}

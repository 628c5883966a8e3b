import type { ReactNode } from 'react'
import { explainHoldUp, type HoldUp, START_WORKER_COMMAND } from '@/lib/domain/job/queued-run'
import { Command } from '../ui/copyable'
import { Link } from '../ui/link'
import { Notice } from '../ui/notice'

export function HoldUpNotice({ holdUp }: { holdUp: HoldUp }): ReactNode {
  return (
    <Notice tone="warning">
      <div className="grid justify-items-start gap-1.5">
        <p className="font-medium">{explainHoldUp(holdUp)}</p>
        {holdUp.cause === 'declined' ? (
          holdUp.reasons.map((reason) => <p key={reason}>{reason}</p>)
        ) : (
          <Command>{START_WORKER_COMMAND}</Command>
        )}
        <Link href="/workers" className="link">
          See the workers
        </Link>
      </div>
    </Notice>
  )
}

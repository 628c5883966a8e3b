import type { ReactNode } from 'react'
import { Card } from '../ui/card'

interface AccountCardProps {
  title: string
  lead?: ReactNode
  /** Small print under the card. */
  footer?: ReactNode
  children?: ReactNode
}

export function AccountCard({ title, lead, footer, children }: AccountCardProps): ReactNode {
  return (
    <div className="mx-auto max-w-sm space-y-3 pt-[8vh] wrap-break-word">
      <Card className="space-y-4 p-6">
        <header className="space-y-1">
          <h1 className="text-lg font-semibold tracking-tight">{title}</h1>
          {lead && <p className="text-muted">{lead}</p>}
        </header>
        {children}
      </Card>
      {footer && <p className="px-6 text-xs text-muted">{footer}</p>}
    </div>
  )
}

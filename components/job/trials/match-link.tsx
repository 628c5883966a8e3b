import type { ReactNode } from 'react'
import { Link } from '@/components/ui/link'
import type { TextMatch } from '@/lib/page-api/answers'

interface MatchLinkProps {
  match: TextMatch
  href: string
  /** How many the Trial has. */
  executions: number
}

function placeOf({ sequence, verifier_name }: TextMatch): string {
  if (sequence !== null) return `Record ${sequence}`
  return verifier_name === null ? 'How it ended' : `Feedback of ${verifier_name}`
}

export function MatchLink({ match, href, executions }: MatchLinkProps): ReactNode {
  const { execution_id, excerpt } = match
  return (
    <Link href={href} className="mt-1 block border-l-2 pl-2 text-xs wrap-anywhere hover:border-accent">
      <span className="font-medium text-accent">
        {placeOf(match)}
        {execution_id < executions - 1 && ', before a retry'}
      </span>{' '}
      {excerpt && (
        <bdi>
          {excerpt.before}
          <mark className="rounded-xs bg-warn-soft font-semibold text-ink">{excerpt.match}</mark>
          {excerpt.after}
        </bdi>
      )}
    </Link>
  )
}

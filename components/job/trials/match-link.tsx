import type { ReactNode } from 'react'
import { Link } from '@/components/ui/link'
import type { TextMatch } from '@/lib/page-api/answers'
import { describePlace } from '@/lib/results/search-words'

interface MatchLinkProps {
  match: TextMatch
  href: string
  /** How many the Trial has. */
  executions: number
}

export function MatchLink({ match, href, executions }: MatchLinkProps): ReactNode {
  const { execution_id, excerpt } = match
  return (
    <Link href={href} className="mt-1 block border-l-2 pl-2 text-xs wrap-anywhere hover:border-accent">
      <span className="font-medium text-accent">
        {describePlace(match)}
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

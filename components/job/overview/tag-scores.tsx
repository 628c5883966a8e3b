import type { ReactNode } from 'react'
import type { AgentResult } from '@/lib/results/schemas/result'
import type { TagScore } from '@/lib/results/tag-scores'
import type { Choice } from '@/lib/results/trial-kinds'
import { countOf, formatCount, formatMean, UNKNOWN } from '@/lib/values/format'
import { Link } from '../../ui/link'

/** The tint of the highest score, in per cent. Any stronger, and the figure on it would lose its contrast. */
const FULL_TINT = 26

export function TagHeading({
  tag: { value, count },
  href,
  isFirst,
}: {
  tag: Choice
  href: string
  isFirst: boolean
}): ReactNode {
  return (
    <th scope="col" className="w-0 text-center">
      {isFirst && (
        <p className="w-0 text-left text-[10px]/3 font-normal [th:last-child>&]:w-auto">Score by Task tag</p>
      )}
      <Link
        href={href}
        scroll={false}
        title={`Score on the ${countOf(count, 'Task')} tagged ${value}`}
        className="flex max-w-36 min-w-12 justify-center gap-1 hover:text-accent"
      >
        <span className="truncate">{value}</span>{' '}
        <span className="text-[10px]/4 font-normal">×{formatCount(count)}</span>
      </Link>
    </th>
  )
}

interface TagScoreCellProps {
  agent: AgentResult
  tag: Choice
  scores: TagScore[] | undefined
}

export function TagScoreCell({ agent, tag, scores }: TagScoreCellProps): ReactNode {
  const own = scores?.find((each) => each.agent === agent.name && each.tag === tag.value)
  const [min, max] = agent.score_range
  // Squared, since most scores lie in the upper half, and that is where they must be told apart.
  const tint = own ? ((own.score - min) / (max - min)) ** 2 * FULL_TINT : 0
  return (
    <td
      data-label={tag.value}
      className="text-center text-xs whitespace-nowrap tabular-nums max-sm:not-in-data-tags:hidden max-sm:bg-transparent! sm:border-l sm:border-surface"
      style={{ background: `color-mix(in srgb, var(--color-accent) ${tint.toFixed(1)}%, transparent)` }}
    >
      {own ? formatMean(own.score, agent.score_range) : scores && UNKNOWN}
      {own && own.tasks < tag.count && (
        <span
          title={`Only ${formatCount(own.tasks)} of these ${countOf(tag.count, 'Task')} have a score`}
          className="text-[10px]"
        >
          {' '}
          of {formatCount(own.tasks)}
        </span>
      )}
    </td>
  )
}

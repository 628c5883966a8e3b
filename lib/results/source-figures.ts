import type { HeadlineFigure, JobOrigin } from '@/lib/domain/job/plan'
import { agentUsageOf } from '@/lib/domain/trial/trial'
import { formatCount, formatDecimal, formatDollars } from '@/lib/values/format'
import { sumSpend } from './agent-result'
import type { AgentResult } from './schemas/result'
import type { SourceFigure, SourceReport } from './schemas/job'

const TOLERANCE_DECIMALS = 6
const TOLERANCE = 10 ** -TOLERANCE_DECIMALS
const UNEXPLAINED =
  'The source does not say how it reached its figure. Ours is counted from the Trials that it holds.'

function ourFigure({ figure, agent }: HeadlineFigure, agents: readonly AgentResult[]): number | null {
  const covered = agents.filter(({ name }) => agent === null || name === agent)
  if (figure === null) return null
  if (figure === 'score') return covered.length === 1 ? (covered[0]?.score ?? null) : null
  return agentUsageOf(sumSpend(covered.map(({ spend }) => spend)))[figure]
}

/** Null for a Job that was run here. A figure that differs from ours always comes with a reason. */
export function reportSource(origin: JobOrigin, agents: readonly AgentResult[]): SourceReport | null {
  if (origin.kind !== 'import') return null
  const figures = origin.headline.map((theirs) => {
    const ours = ourFigure(theirs, agents)
    const differs = theirs.figure !== null && (ours === null || Math.abs(ours - theirs.value) > TOLERANCE)
    return { ...theirs, ours, differs, rule: theirs.rule ?? (differs ? UNEXPLAINED : null) }
  })
  return { format: origin.format, name: origin.source, figures }
}

/** As plain numbers, since a producer's score may be on any scale. */
function formatSourceValue({ figure }: Pick<HeadlineFigure, 'figure'>, value: number | null): string {
  if (value === null) return 'unknown'
  if (figure === 'cost_usd') return formatDollars(value)
  return figure === null || figure === 'score' ? formatDecimal(value) : formatCount(value)
}

/** Figures that differ get the digits to show it. */
export function formatSourceValues(figure: SourceFigure): { theirs: string; ours: string } {
  const [theirs, ours] = [formatSourceValue(figure, figure.value), formatSourceValue(figure, figure.ours)]
  if (!figure.differs || figure.ours === null || theirs !== ours) return { theirs, ours }
  const exactly = (value: number): string =>
    `${figure.figure === 'cost_usd' ? '$' : ''}${Number(value.toFixed(TOLERANCE_DECIMALS))}`
  return { theirs: exactly(figure.value), ours: exactly(figure.ours) }
}

import type { HeadlineFigure } from '@/lib/domain/job/plan'
import type { Header, ScorerSummary } from './header'
import type { Survey } from './survey'

const RULES = {
  noSamples: 'The log holds no samples, so only the figure in its header is known.',
  errors:
    'Inspect leaves out every sample that broke, even by the Agent’s fault, and counts a score that is no number as 0.',
  several: 'This is the first of several scores. A Trial’s score here is the mean of them all.',
  percentage: 'The log gives this figure as a percentage.',
  graders: 'Inspect’s totals include the graders’ calls, which are counted apart here.',
}

const MEAN_METRICS = ['accuracy', 'mean']

const TOTALS = [
  ['Input tokens', 'input_tokens'],
  ['Cached tokens', 'cached_input_tokens'],
  ['Output tokens', 'output_tokens'],
  ['Cost in USD', 'cost_usd'],
] as const

function ruleOf(survey: Survey, rules: (string | false)[]): string | null {
  return survey.samples.length === 0 ? RULES.noSamples : rules.filter(Boolean).join(' ') || null
}

function scoreRule(value: number, { reducer }: ScorerSummary, header: Header, survey: Survey): string | null {
  const planned = header.results?.total_samples ?? 0
  const held = survey.samples.length
  return ruleOf(survey, [
    value > 1 && survey.highestScore <= 1 && RULES.percentage,
    held < planned && `Inspect counted ${planned} samples, of which ${held} could be read.`,
    new Set(header.results?.scores.map(({ name }) => name)).size > 1 && RULES.several,
    (reducer ?? 'mean') !== 'mean' &&
      `Inspect combined each sample’s epochs by ${reducer}, not by their mean.`,
    RULES.errors,
  ])
}

function scoreFigures(header: Header, survey: Survey): HeadlineFigure[] {
  const agent = header.eval.model
  return (header.results?.scores ?? []).flatMap((summary, index) => {
    const metrics = Object.entries(summary.metrics ?? {})
    const mean = index === 0 && metrics.find(([metric]) => MEAN_METRICS.includes(metric))?.[0]
    return metrics.flatMap(([metric, { value }]): HeadlineFigure[] => {
      if (value === null) return []
      const label = `${summary.name} ${metric}${summary.reducer ? ` (${summary.reducer})` : ''}`
      if (metric !== mean) return [{ label, value, agent, figure: null, rule: null }]
      return [{ label, value, agent, figure: 'score', rule: scoreRule(value, summary, header, survey) }]
    })
  })
}

/** Cached and reasoning tokens are folded into the totals, as they are everywhere else. */
export function headlineOf(header: Header, survey: Survey): HeadlineFigure[] {
  const rule = ruleOf(survey, [
    [...survey.scorers.values()].some(({ judge }) => judge) && RULES.graders,
    'The header counts every call of the run, even one that no sample in the log records.',
  ])
  const totals = TOTALS.flatMap(([label, figure]) => {
    const value = header.stats?.model_usage[figure] ?? null
    return value === null ? [] : [{ label, value, agent: null, figure, rule }]
  })
  return [...scoreFigures(header, survey), ...totals]
}

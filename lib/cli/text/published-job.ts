import type { PublishedJob } from '@/lib/client/published-job'
import { countOf } from '@/lib/values/format'

export function formatPublishedJob({
  id,
  url,
  trials,
  added: { executions, reviews },
}: PublishedJob): string {
  const news = [executions && countOf(executions, 'result'), reviews && countOf(reviews, 'review')].filter(
    Boolean,
  )
  const added =
    news.length > 0
      ? `Added ${news.join(' and ')}.`
      : 'Sent any audits, labels and notes. No result or review was new.'
  return `Recorded ${countOf(trials, 'Trial')} in the hosted Job ${id}. ${added}\nOpen ${url}`
}

import { toText } from '@/lib/domain/values/json'
import type { VerifierResult } from '@/lib/domain/scoring/verifier-result'
import { textOf } from './content'
import type { Sample, Score } from './sample'

const MAX_QUOTED_LENGTH = 100

/** Inspect's own scorers often give the Agent's whole reply as their answer or explanation, which explains nothing. */
export function findingsOf(score: Score, sample: Sample): Pick<VerifierResult, 'evidence' | 'feedback'> {
  const reply = textOf(sample.output?.choices[0]?.message.content).trim().toLowerCase()
  const answer = score.answer?.trim() ?? ''
  const explanation = score.explanation?.trim() ?? ''
  const target = [sample.target]
    .flat()
    .map((each) => toText(each).trim())
    .join(', ')
  const isQuotable = (text: string): boolean => text !== '' && text.length <= MAX_QUOTED_LENGTH
  const isNews = (text: string): boolean => text !== '' && text.toLowerCase() !== reply
  const contrast = [answer, target].every(isQuotable)
    ? `The answer was "${answer}", and the target "${target}".`
    : ''
  return {
    feedback: isNews(explanation) ? explanation : contrast,
    evidence: [
      ...(isQuotable(answer) || isNews(answer) ? [`Answer: ${answer}`] : []),
      ...(target ? [`Target: ${target}`] : []),
    ],
  }
}

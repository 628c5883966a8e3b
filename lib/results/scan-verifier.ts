import { type ScanTerms, SIMULATED_SCANNER } from '@/lib/domain/scan/scan'

/** The simulated scanner cannot judge, so its question is copied with a real model. */
const STAND_IN = 'openai/gpt-5-mini'

/** A scan's question as a judge, in a file that `job rescore` takes as it is. Null for a scan with no question. */
export function writeVerifierFile({ ask, model }: ScanTerms): string | null {
  if (!ask) return null
  const text = (value: string): string => JSON.stringify(value)
  return `export default {
  verifiers: [
    {
      name: ${text(ask.label)},
      model: ${model === SIMULATED_SCANNER ? `${text(STAND_IN)}, // Or any other real model.` : `${text(model)},`}
      judge: ${text(`Answer this question about the attempt: ${ask.question}`)},
      labels: { ${text(ask.label)}: "The answer is yes." },
      weight: 0, // It is recorded, and moves no score.
    },
  ],
}
`
}

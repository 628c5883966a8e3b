import { countOf, oneLine } from '@/lib/values/format'
import { type EvidenceLink, type Finding, finding, type Sample } from './finding'

const MAX_NAME_LENGTH = 60

/** Other Jobs that hold a Task with the same pin, newest first. */
export type ComparableJobs = Sample<{ id: string; name: string }>

export function checkComparable(
  job: { id: string; agentCount: number },
  { first, total }: ComparableJobs,
): Finding[] {
  const links = first.map(({ id, name }): EvidenceLink => {
    const isAmbiguous = first.some((other) => other.name === name && other.id !== id)
    const label = oneLine(name, MAX_NAME_LENGTH) + (isAmbiguous ? ` (${id.slice(0, 10)})` : '')
    return { label, to: { kind: 'compare', jobIds: [id, job.id] } }
  })
  const ending = total > first.length ? `. The newest ${first.length}:` : '.'
  const others =
    total === 0
      ? finding('note', 'No other Job ran this exact Task.')
      : finding('ok', `${countOf(total, 'other Job')} ran this exact Task${ending}`, ...links)
  if (job.agentCount === 1) return [others]
  const own = finding('ok', `This Job has ${countOf(job.agentCount - 1, 'other Agent')}.`, {
    label: 'Compare its Agents',
    to: { kind: 'compare', jobIds: [job.id] },
  })
  return [others, own]
}

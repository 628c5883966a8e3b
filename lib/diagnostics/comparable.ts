import { countOf, oneLine } from '@/lib/values/format'
import { type EvidenceLink, type Finding, finding, type Sample } from './finding'

const MAX_NAME_LENGTH = 60

interface NamedJob {
  id: string
  name: string
}

/** Other Jobs that hold a Task with the same pin, newest first. */
export interface ComparableJobs extends Sample<NamedJob> {
  /** The latest that hold it but for the eval's instructions. */
  reinstructed: NamedJob[]
}

export function checkComparable(
  job: { id: string; agentCount: number },
  { first, total, reinstructed }: ComparableJobs,
): Finding[] {
  const named = [...first, ...reinstructed]
  const linkTo = ({ id, name }: NamedJob): EvidenceLink => {
    const isAmbiguous = named.some((other) => other.name === name && other.id !== id)
    const label = oneLine(name, MAX_NAME_LENGTH) + (isAmbiguous ? ` (${id.slice(0, 10)})` : '')
    return { label, to: { kind: 'compare', jobIds: [id, job.id] } }
  }
  const ending = total > first.length ? `. The newest ${first.length}:` : '.'
  const others: Finding[] = []
  if (total > 0)
    others.push(
      finding('ok', `${countOf(total, 'other Job')} ran this exact Task${ending}`, ...first.map(linkTo)),
    )
  if (reinstructed.length > 0)
    others.push(finding('ok', 'This Task also ran under other instructions.', ...reinstructed.map(linkTo)))
  if (others.length === 0) others.push(finding('note', 'No other Job ran this exact Task.'))
  if (job.agentCount === 1) return others
  const own = finding('ok', `This Job has ${countOf(job.agentCount - 1, 'other Agent')}.`, {
    label: 'Compare its Agents',
    to: { kind: 'compare', jobIds: [job.id] },
  })
  return [...others, own]
}

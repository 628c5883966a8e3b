import type { ReactNode } from 'react'
import { Notice } from '@/components/ui/notice'

/** The Jobs that the address names and that are not there. */
export function GoneJobs({ ids, onRemove }: { ids: readonly string[]; onRemove: () => void }): ReactNode {
  if (ids.length === 0) return null
  const isOne = ids.length === 1
  return (
    <Notice tone="warning">
      {isOne ? 'One Job was' : `${ids.length} Jobs were`} deleted, or {isOne ? 'is' : 'are'} not in this
      project: <code className="text-xs">{ids.join(', ')}</code>. The others are compared.{' '}
      <button type="button" onClick={onRemove} className="link">
        Take {isOne ? 'it' : 'them'} out
      </button>
    </Notice>
  )
}

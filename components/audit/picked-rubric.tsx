import { type ReactNode, useState } from 'react'
import type { RubricChoice } from '@/lib/page-api/answers'
import { formatMean } from '@/lib/values/format'
import { Button } from '../ui/button'

interface PickedRubricProps {
  rubric: RubricChoice
  onCopy: () => void
  onDelete: () => void
}

export function PickedRubric({ rubric, onCopy, onDelete }: PickedRubricProps): ReactNode {
  const [isDeleting, setDeleting] = useState(false)
  const { instructions, criteria, minimum, source } = rubric
  return (
    <div className="space-y-2 rounded-lg border bg-sunken/50 p-3 wrap-anywhere">
      {instructions && <p className="line-clamp-4 whitespace-pre-wrap">{instructions}</p>}
      <ul className="space-y-1">
        {criteria.map(({ name, description, min_score, max_score, weight }) => (
          <li key={name}>
            <span className="font-medium">{name}</span>{' '}
            <span className="text-muted">
              {min_score} to {max_score}
              {criteria.length > 1 && `, weight ${weight}`}
              {description && ` · ${description}`}
            </span>
          </li>
        ))}
      </ul>
      {isDeleting ? (
        <div key="confirmation" className="flex flex-wrap items-center gap-2">
          <span className="mr-auto">Delete this rubric? Audits that use it keep their copy.</span>
          <Button variant="danger" onClick={onDelete}>
            Delete it
          </Button>
          <Button autoFocus onClick={() => setDeleting(false)}>
            Keep it
          </Button>
        </div>
      ) : (
        <div className="flex flex-wrap items-center gap-1">
          <span className="mr-auto text-xs text-muted">
            {minimum === null ? 'No pass mark' : `Passes at ${formatMean(minimum)}`}
          </span>
          <Button variant="quiet" onClick={onCopy}>
            Edit a copy
          </Button>
          {source === 'saved' && (
            <Button variant="quiet" onClick={() => setDeleting(true)}>
              Delete
            </Button>
          )}
        </div>
      )}
    </div>
  )
}

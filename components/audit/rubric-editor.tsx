import { Plus, X } from 'lucide-react'
import type { ComponentProps, ReactNode } from 'react'
import { MAX_CRITERIA } from '@/lib/domain/reviews/saved-rubric'
import { Button } from '../ui/button'
import { FormField } from './form-field'
import { type CriterionDraft, NEW_CRITERION, type RubricDraft } from './rubric-draft'

interface CriterionEditorProps {
  criterion: CriterionDraft
  index: number
  errors: Record<string, string>
  onChange: (criterion: CriterionDraft) => void
  /** Null for the only criterion. */
  onRemove: (() => void) | null
}

function CriterionEditor({ criterion, index, errors, onChange, onRemove }: CriterionEditorProps): ReactNode {
  const field = (key: keyof CriterionDraft): Omit<ComponentProps<typeof FormField>, 'label'> => ({
    value: criterion[key],
    error: errors[`rubric.criteria.${index}.${key}`],
    onChange: (value) => onChange({ ...criterion, [key]: value }),
  })
  return (
    <div
      role="group"
      aria-label={`Criterion ${index + 1}`}
      className="flex items-start gap-1 rounded-lg border bg-sunken/50 p-3"
    >
      <div className="grid min-w-0 flex-1 grid-cols-3 gap-2 sm:grid-cols-6">
        <FormField label="Criterion" placeholder="A short name" className="col-span-3" {...field('name')} />
        <FormField label="Lowest" {...field('min_score')} />
        <FormField label="Highest" {...field('max_score')} />
        <FormField label="Weight" inputMode="decimal" {...field('weight')} />
        <FormField
          label="Description"
          placeholder="What earns the lowest value, and what the highest"
          className="col-span-full"
          {...field('description')}
        />
      </div>
      {onRemove && (
        <Button
          variant="quiet"
          aria-label={`Remove criterion ${index + 1}`}
          className="mt-5"
          onClick={onRemove}
        >
          <X className="size-4" />
        </Button>
      )}
    </div>
  )
}

interface RubricEditorProps {
  draft: RubricDraft
  errors: Record<string, string>
  onChange: (draft: RubricDraft) => void
}

export function RubricEditor({ draft, errors, onChange }: RubricEditorProps): ReactNode {
  const { criteria } = draft
  const change = (changed: Partial<RubricDraft>): void => onChange({ ...draft, ...changed })
  return (
    <div className="space-y-3">
      <div className="grid grid-cols-3 gap-2">
        <FormField
          label="Rubric name"
          placeholder="Saved under this name for reuse"
          className="col-span-2"
          value={draft.name}
          error={errors['rubric.name'] ?? errors.name}
          onChange={(name) => change({ name })}
        />
        <FormField
          label="Pass mark, %"
          placeholder="None"
          inputMode="decimal"
          value={draft.passPercent}
          error={errors['rubric.minimum']}
          onChange={(passPercent) => change({ passPercent })}
        />
      </div>
      <FormField
        label="Instructions for reviewers"
        rows={2}
        value={draft.instructions}
        error={errors['rubric.instructions']}
        onChange={(instructions) => change({ instructions })}
      />
      {criteria.map((criterion, index) => (
        <CriterionEditor
          key={index}
          criterion={criterion}
          index={index}
          errors={errors}
          onChange={(changed) => change({ criteria: criteria.with(index, changed) })}
          onRemove={criteria.length > 1 ? () => change({ criteria: criteria.toSpliced(index, 1) }) : null}
        />
      ))}
      <Button
        variant="quiet"
        disabled={criteria.length >= MAX_CRITERIA}
        onClick={() => change({ criteria: [...criteria, NEW_CRITERION] })}
      >
        <Plus className="size-4" />
        Add a criterion
      </Button>
    </div>
  )
}

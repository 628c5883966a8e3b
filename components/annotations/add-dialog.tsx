import { type ReactNode, useId } from 'react'
import { MAX_LABEL_LENGTH, MAX_NOTE_LENGTH, tidyLabel } from '@/lib/domain/annotations/text'
import { FormDialog } from '../ui/form-dialog'
import { useTabState } from '../ui/use-tab-state'

const EMPTY = { label: '', note: '' }

export type AnnotationField = keyof typeof EMPTY

interface AddDialogProps {
  title: string
  /** What was typed is kept under this name until it is saved. */
  draftName: string
  firstField: AnnotationField
  /** The Job's labels, commonest first. */
  known: readonly string[]
  onAdd: (added: { labels: string[]; note?: string }, signal: AbortSignal) => Promise<void>
  onClose: () => void
}

/** React does not write `autoFocus` as the attribute, which is what a dialog looks for as it opens. */
function focusAtOpening(field: HTMLElement | null): void {
  field?.setAttribute('autofocus', '')
}

export function AddDialog({
  title,
  draftName,
  firstField,
  known,
  onAdd,
  onClose,
}: AddDialogProps): ReactNode {
  const listId = useId()
  const [draft, setDraft] = useTabState<typeof EMPTY>(`annotation/${draftName}`)
  const typed = draft ?? EMPTY
  const [label, note] = [tidyLabel(typed.label), typed.note.trim()]
  async function add(signal: AbortSignal): Promise<void> {
    await onAdd({ labels: label ? [label] : [], ...(note && { note }) }, signal)
    setDraft(null)
  }

  return (
    <FormDialog
      title={title}
      submit={{ label: 'Save', variant: 'primary', disabled: !label && !note }}
      onSubmit={add}
      onClose={onClose}
    >
      <label className="block space-y-1">
        <span className="block font-medium">Label</span>
        <input
          ref={firstField === 'label' ? focusAtOpening : null}
          list={listId}
          autoComplete="off"
          maxLength={MAX_LABEL_LENGTH}
          placeholder="A few words to count and filter by"
          value={typed.label}
          onChange={({ target }) => setDraft({ ...typed, label: target.value })}
          className="field w-full"
        />
      </label>
      <datalist id={listId}>
        {known.map((name) => (
          <option key={name} value={name} />
        ))}
      </datalist>
      <label className="block space-y-1">
        <span className="block font-medium">Note</span>
        <textarea
          ref={firstField === 'note' ? focusAtOpening : null}
          rows={4}
          maxLength={MAX_NOTE_LENGTH}
          placeholder="What you noticed. Ctrl+Enter saves."
          value={typed.note}
          onChange={({ target }) => setDraft({ ...typed, note: target.value })}
          onKeyDown={({ key, ctrlKey, metaKey, currentTarget }) => {
            if (key === 'Enter' && (ctrlKey || metaKey)) currentTarget.form?.requestSubmit()
          }}
          className="field block h-auto w-full py-1.5"
        />
      </label>
      <p className="text-xs text-muted">Give either or both. Neither moves a score.</p>
    </FormDialog>
  )
}

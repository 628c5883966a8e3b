import { type ReactNode, useState } from 'react'
import type { Role } from '@/lib/domain/team/access'
import { MAX_LABEL_LENGTH } from '@/lib/domain/team/rules'
import type { InvitationRequest } from '@/lib/page-api/answers'
import { Button } from '../ui/button'
import { Copyable } from '../ui/copyable'
import { Dialog } from '../ui/dialog'
import { FormDialog } from '../ui/form-dialog'
import { ROLE_LABELS, ROLE_POWERS, RoleSelect } from './roles'

interface DialogProps<Value> {
  onSubmit: (value: Value, signal: AbortSignal) => Promise<void>
  onClose: () => void
}

function LabelInput(props: { label: string; value: string; onChange: (text: string) => void }): ReactNode {
  return (
    <label className="block font-medium">
      {props.label}
      <input
        value={props.value}
        maxLength={MAX_LABEL_LENGTH}
        onChange={({ target }) => props.onChange(target.value)}
        className="field mt-1.5 w-full font-normal"
      />
    </label>
  )
}

interface NameDialogProps extends DialogProps<string> {
  title: string
  submitLabel: string
  initial?: string
}

export function NameDialog({
  title,
  submitLabel,
  initial = '',
  onSubmit,
  onClose,
}: NameDialogProps): ReactNode {
  const [name, setName] = useState(initial)
  return (
    <FormDialog
      title={title}
      submit={{ label: submitLabel, variant: 'primary' }}
      onSubmit={(signal) => onSubmit(name, signal)}
      onClose={onClose}
    >
      <LabelInput label="Name" value={name} onChange={setName} />
    </FormDialog>
  )
}

export function InviteDialog({ onSubmit, onClose }: DialogProps<InvitationRequest>): ReactNode {
  const [role, setRole] = useState<Role>('member')
  const [note, setNote] = useState('')
  return (
    <FormDialog
      title="Invite someone"
      submit={{ label: 'Make the link', variant: 'primary' }}
      onSubmit={(signal) => onSubmit({ role, note }, signal)}
      onClose={onClose}
    >
      <LabelInput label="For whom (a note to yourself)" value={note} onChange={setNote} />
      <label className="flex items-center gap-3 font-medium">
        Role <RoleSelect value={role} onChange={setRole} className="field font-normal" />
      </label>
      <p className="text-muted">
        {ROLE_LABELS[role]}: {ROLE_POWERS[role]}.
      </p>
    </FormDialog>
  )
}

export interface Secret {
  title: string
  explanation: string
  text: string
}

/** Shows what is stored only as a hash, and so can never be shown again. */
export function SecretDialog({ secret, onClose }: { secret: Secret; onClose: () => void }): ReactNode {
  return (
    <Dialog label={secret.title} onClose={onClose} isLongForm className="max-w-2xl space-y-3 p-5">
      <h2 className="text-base font-semibold">{secret.title}</h2>
      <p className="text-muted">{secret.explanation} Copy it now: it is shown only once.</p>
      <Copyable text={secret.text} label="Copy" />
      <div className="flex justify-end">
        <Button variant="primary" onClick={onClose}>
          Done
        </Button>
      </div>
    </Dialog>
  )
}

'use client'

import { Check, Copy } from 'lucide-react'
import { type ReactNode, useState } from 'react'

const CONFIRMATION_MS = 1_500

function CopyButton({ text, label }: { text: string; label: string }): ReactNode {
  const [copied, setCopied] = useState(false)
  async function copy(): Promise<void> {
    await navigator.clipboard.writeText(text)
    setCopied(true)
    setTimeout(() => setCopied(false), CONFIRMATION_MS)
  }
  const Icon = copied ? Check : Copy
  return (
    <button
      type="button"
      aria-label={copied ? 'Copied' : label}
      title={label}
      onClick={copy}
      className="shrink-0 rounded p-1.5 text-muted hover:text-ink"
    >
      <Icon className="size-3" />
    </button>
  )
}

/** A shell command to copy. */
export function Command({ children }: { children: string }): ReactNode {
  return (
    <span className="inline-flex max-w-full items-center rounded-md border bg-sunken pl-2 text-left text-ink">
      <code className="text-xs wrap-anywhere">{children}</code>
      <CopyButton text={children} label="Copy the command" />
    </span>
  )
}

/** An id or a digest, shown by its start and copied whole. */
export function ShortId({ id }: { id: string }): ReactNode {
  return (
    <span className="inline-flex items-center whitespace-nowrap">
      <code title={id} className="text-xs">
        {id.replace('sha256:', '').slice(0, 12)}
      </code>
      <CopyButton text={id} label={`Copy ${id}`} />
    </span>
  )
}

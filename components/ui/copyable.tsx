'use client'

import copyText from 'copy-to-clipboard'
import { Check, Copy } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import { shortenId } from '@/lib/values/format'

const CONFIRMATION_MS = 1_500

function CopyButton({ text, label }: { text: string; label: string }): ReactNode {
  const [copied, setCopied] = useState(false)
  async function copy(): Promise<void> {
    // A team's server may be plain http, where the browser has no `navigator.clipboard`.
    setCopied(await copyText(text))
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

export function Copyable({ text, label }: { text: string; label: string }): ReactNode {
  return (
    <span className="inline-flex max-w-full items-center rounded-md border bg-sunken pl-2 text-left text-ink">
      <code className="py-1 text-xs wrap-anywhere whitespace-pre-wrap">{text}</code>
      <CopyButton text={text} label={label} />
    </span>
  )
}

export function Command({ children }: { children: string }): ReactNode {
  return <Copyable text={children} label="Copy the command" />
}

/** An id or a digest, shown by its start and copied whole. */
export function ShortId({ id, length }: { id: string; length?: number }): ReactNode {
  return (
    <span className="inline-flex items-center whitespace-nowrap">
      <code title={id} className="text-xs">
        {shortenId(id, length)}
      </code>
      <CopyButton text={id} label={`Copy ${id}`} />
    </span>
  )
}

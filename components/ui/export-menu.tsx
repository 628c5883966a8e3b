'use client'

import { ChevronDown } from 'lucide-react'
import { type ReactNode, useId } from 'react'
import { Button } from './button'

export interface ExportChoice {
  label: string
  hint: string
  href: string
}

/** A popover, so the browser closes it on Escape or a click outside, and returns the focus. */
export function ExportMenu({ choices }: { choices: ExportChoice[] }): ReactNode {
  const id = useId()
  if (choices.length === 0) return null
  return (
    <>
      <Button popoverTarget={id}>
        Export <ChevronDown className="size-3.5 text-muted" />
      </Button>
      <div
        id={id}
        popover="auto"
        role="group"
        aria-label="Export"
        className="m-auto w-72 rounded-lg border bg-surface p-1 text-ink shadow-lg [position-area:bottom_span-left] [position-try-fallbacks:flip-inline] supports-[position-area:bottom]:mx-0 supports-[position-area:bottom]:my-1"
      >
        {choices.map(({ label, hint, href }) => (
          <a
            key={href}
            href={href}
            download
            onClick={() => document.getElementById(id)?.hidePopover()}
            className="block rounded-md px-2.5 py-1.5 hover:bg-sunken"
          >
            <span className="block font-medium">{label}</span>
            <span className="block text-xs text-muted">{hint}</span>
          </a>
        ))}
      </div>
    </>
  )
}

'use client'

import { ChevronDown } from 'lucide-react'
import { type ReactNode, useId } from 'react'
import { Button } from './button'
import { Menu } from './menu'

export interface ExportChoice {
  label: string
  hint: string
  href: string
}

export function ExportMenu({ choices }: { choices: ExportChoice[] }): ReactNode {
  const id = useId()
  if (choices.length === 0) return null
  return (
    <>
      <Button popoverTarget={id}>
        Export <ChevronDown className="size-3.5 text-muted" />
      </Button>
      <Menu id={id} label="Export" className="w-72">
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
      </Menu>
    </>
  )
}

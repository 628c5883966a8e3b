import clsx from 'clsx'
import type { ComponentProps, ReactNode } from 'react'
import { Link } from './link'

const VARIANTS = {
  primary: 'bg-accent px-3 text-on-accent hover:opacity-90',
  danger: 'bg-bad px-3 text-on-accent hover:opacity-90',
  plain: 'border border-line-strong bg-surface px-3 text-ink hover:bg-sunken',
  quiet: 'px-2 text-muted hover:bg-sunken hover:text-ink',
}

interface Styled {
  variant?: keyof typeof VARIANTS
  className?: string
}

export function buttonClass({ variant = 'plain', className }: Styled = {}): string {
  return clsx(
    'inline-flex h-8 shrink-0 items-center justify-center gap-1.5 rounded-md font-medium whitespace-nowrap',
    'disabled:pointer-events-none disabled:opacity-50',
    VARIANTS[variant],
    className,
  )
}

export function Button({ variant, className, ...props }: Styled & ComponentProps<'button'>): ReactNode {
  return <button type="button" className={buttonClass({ variant, className })} {...props} />
}

export function ButtonLink({
  variant,
  className,
  ...props
}: Styled & ComponentProps<typeof Link>): ReactNode {
  return <Link className={buttonClass({ variant, className })} {...props} />
}

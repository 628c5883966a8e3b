import type { ReactNode } from 'react'

/** The one way to list a Task: its name and the start of its input, on a line that takes the width it is given. */
export function TaskName({ name, start }: { name: string; start: string | undefined }): ReactNode {
  return (
    <span className="flex min-w-0 items-baseline gap-2" title={start ? `${name}\n${start}` : name}>
      <bdi className="max-w-[min(14rem,100%)] shrink-0 truncate font-medium">{name}</bdi>{' '}
      {start && start !== name && <bdi className="min-w-0 truncate font-normal text-muted">{start}</bdi>}
    </span>
  )
}

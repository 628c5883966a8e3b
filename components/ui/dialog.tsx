import clsx from 'clsx'
import { type MouseEvent, type ReactNode, useLayoutEffect, useRef } from 'react'
import { createPortal } from 'react-dom'

interface DialogProps {
  label: string
  onClose: () => void
  children: ReactNode
  className?: string
  /** It gets more of the screen, and a stray click beside it does not throw away what was typed. */
  isLongForm?: boolean
}

/** The second click of a double click lands on what the first brought there, such as a confirmation. */
function ignoreSecondClick(event: MouseEvent): void {
  if (event.detail < 2 || !(event.target as Element).closest('button')) return
  event.preventDefault()
  event.stopPropagation()
}

/** Open while it is mounted. The browser keeps the focus inside, and returns it afterwards. */
export function Dialog({ label, onClose, children, className, isLongForm }: DialogProps): ReactNode {
  const dialog = useRef<HTMLDialogElement>(null)
  useLayoutEffect(() => {
    const element = dialog.current
    element?.showModal()
    return () => element?.close()
  }, [])
  return createPortal(
    <dialog
      ref={dialog}
      aria-label={label}
      // Escape only asks: the dialog stays open for as long as it is mounted.
      onCancel={(event) => {
        event.preventDefault()
        onClose()
      }}
      // The browser closes it at a second Escape, whatever the page says.
      onClose={({ currentTarget }) =>
        currentTarget.isConnected && !currentTarget.open && currentTarget.showModal()
      }
      onMouseDown={({ target, currentTarget, detail }) =>
        target === currentTarget && detail < 2 && !isLongForm && onClose()
      }
      onClickCapture={ignoreSecondClick}
      // The page behind has shortcuts of its own.
      onKeyDown={(event) => event.stopPropagation()}
      className={clsx(
        'mx-auto w-[calc(100%-2rem)] rounded-xl border border-line-strong bg-surface text-ink shadow-2xl backdrop:bg-[#0008]',
        isLongForm ? 'mt-[6vh] max-h-[88vh] scroll-pb-20' : 'mt-[14vh]',
        className,
      )}
    >
      {children}
    </dialog>,
    document.body,
  )
}

import { Search } from 'lucide-react'
import { type ReactNode, useSyncExternalStore } from 'react'
import { Button } from '../ui/button'

function subscribeToNothing(): () => void {
  return () => {}
}

export function JumpButton({ onClick }: { onClick: () => void }): ReactNode {
  const isApple = useSyncExternalStore(
    subscribeToNothing,
    () => /Mac|iPhone|iPad/.test(navigator.userAgent),
    () => false,
  )
  return (
    <Button
      variant="quiet"
      aria-label="Jump to"
      aria-keyshortcuts="Control+K Meta+K"
      onClick={onClick}
      className="sm:border"
    >
      <Search className="size-4" />
      <span className="pr-8 font-normal max-sm:hidden">Jump to</span>
      <kbd className="font-sans text-xs font-normal max-sm:hidden">{isApple ? '⌘K' : 'Ctrl K'}</kbd>
    </Button>
  )
}

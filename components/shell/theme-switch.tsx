'use client'

import { Monitor, Moon, Sun } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import { Button } from '../ui/button'
import { preferenceCookie } from './preference-cookie'
import { type Theme, THEME_COOKIE } from './theme'

const ICONS = { system: Monitor, light: Sun, dark: Moon }
const NEXT: Record<Theme, Theme> = { system: 'light', light: 'dark', dark: 'system' }

/** A cookie, so that the server's first paint already has the theme. */
function applyTheme(theme: Theme): void {
  document.documentElement.dataset.theme = theme
  document.cookie = preferenceCookie(THEME_COOKIE, theme)
}

export function ThemeSwitch({ initial }: { initial: Theme }): ReactNode {
  const [theme, setTheme] = useState(initial)
  const Icon = ICONS[theme]
  const label = `Theme: ${theme}. Switch to ${NEXT[theme]}`
  function switchTheme(): void {
    applyTheme(NEXT[theme])
    setTheme(NEXT[theme])
  }
  return (
    <Button variant="quiet" aria-label={label} title={label} onClick={switchTheme}>
      <Icon className="size-4" />
    </Button>
  )
}

import type { Metadata } from 'next'
import { cookies } from 'next/headers'
import type { ReactNode } from 'react'
import { THEME_COOKIE, toTheme } from '@/components/shell/theme'
import { currentViewer } from './_lib/authorize'
import './globals.css'
import { Providers } from './providers'
import { Shell } from './shell'

export const dynamic = 'force-dynamic'

export const metadata: Metadata = {
  title: { default: 'Trialbook', template: '%s · Trialbook' },
  icons: '/icon.svg',
}

export default async function RootLayout({ children }: { children: ReactNode }): Promise<ReactNode> {
  const theme = toTheme((await cookies()).get(THEME_COOKIE)?.value)
  const viewer = await currentViewer()
  return (
    <html lang="en" data-theme={theme} data-project={viewer.person ? viewer.project?.id : undefined}>
      <body>
        <Providers viewer={viewer}>
          <Shell theme={theme}>{children}</Shell>
        </Providers>
      </body>
    </html>
  )
}

'use client'

import type { ReactNode } from 'react'
import { Failed } from './error'
import './globals.css'

/** With sign-in on, even the frame of a page needs the database. */
export default function GlobalError({ retry }: { retry: () => void }): ReactNode {
  return (
    <html lang="en">
      <body>
        <main className="mx-auto max-w-360 px-4 pt-16 sm:px-6">
          <Failed retry={retry} />
        </main>
      </body>
    </html>
  )
}

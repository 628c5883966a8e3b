'use client'

import { createContext, type ReactNode, use, useEffect, useMemo } from 'react'

export interface PreloadedRead {
  key: string
  name: string
  json: string
}

interface Preloads {
  reads: readonly PreloadedRead[]
  /** When the browser got them. 0 once their page has been left. */
  receivedAt: number
}

const PreloadsContext = createContext<Preloads>({ reads: [], receivedAt: 0 })

/** Back shows a page's old props again, and they must not pass for fresh. */
const receivedAt = new Map<string, number>()

function firstReceived(id: string): number {
  if (typeof window === 'undefined') return Date.now()
  if (!receivedAt.has(id)) receivedAt.set(id, Date.now())
  return receivedAt.get(id) ?? 0
}

export function PreloadedReads({
  id,
  reads,
  children,
}: {
  id: string
  reads: PreloadedRead[]
  children: ReactNode
}): ReactNode {
  const preloads = useMemo(() => ({ reads, receivedAt: firstReceived(id) }), [id, reads])
  useEffect(() => () => void receivedAt.set(id, 0), [id])
  return <PreloadsContext value={preloads}>{children}</PreloadsContext>
}

export function usePreloads(): Preloads {
  return use(PreloadsContext)
}

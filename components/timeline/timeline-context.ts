'use client'

import { createContext, type ReactNode } from 'react'
import type { ModelCallRecord } from '@/lib/domain/trial/episode'

/** What the rows of a timeline need from the page around them. */
export interface TimelineSettings {
  /** The Agent's model and prices are made up. */
  simulated?: boolean
  /** Leaves out all that was hidden from the Agent. */
  agentView?: boolean
  /** For a reviewer, who judges the work and not how it was run. */
  forReviewer?: boolean
  drawRequest?: (call: ModelCallRecord) => ReactNode
}

export const TimelineContext = createContext<TimelineSettings>({})

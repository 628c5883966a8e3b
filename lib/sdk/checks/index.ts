import * as bounds from './bounds'
import { choice } from './choice'
import * as json from './json'
import * as judges from './judges'
import { number } from './number'
import * as text from './text'
import { toolCalled, toolNotCalled, toolOrder } from './tools'
import type { Checks } from './types'

const all: Record<keyof Checks, unknown> = {
  ...text,
  number,
  choice,
  ...json,
  toolCalled,
  toolNotCalled,
  toolOrder,
  ...bounds,
  ...judges,
}

export const checks = all as Checks

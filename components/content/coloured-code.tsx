'use client'

import { toJsxRuntime } from 'hast-util-to-jsx-runtime'
import { common, createLowlight } from 'lowlight'
import { memo, type ReactNode } from 'react'
import { Fragment, jsx, jsxs } from 'react/jsx-runtime'
import type { Passage } from '@/lib/viewing/languages'

const lowlight = createLowlight(common)
/** Code that is run without a word on its language is nearly always one of these. */
const GUESSED = ['python', 'javascript', 'bash']

export const ColouredCode = memo(function ColouredCode({ text, language }: Passage): ReactNode {
  const tree =
    language && lowlight.registered(language)
      ? lowlight.highlight(language, text)
      : lowlight.highlightAuto(text, { subset: GUESSED })
  return toJsxRuntime(tree, { Fragment, jsx, jsxs })
})

import type { Store } from '@/lib/store/store'
import { getTrialForViewer, type ViewedTrial } from '@/lib/store/trials/get-trial-for-viewer'
import { currentReviewer } from '../reviews/current-reviewer'
import { cutTrial } from './cut-trial'

/** A Trial for its page in this browser. */
export async function readTrial(store: Store, id: string): Promise<ViewedTrial> {
  const viewed = await getTrialForViewer(store, id, await currentReviewer())
  return { ...viewed, ...cutTrial(viewed) }
}

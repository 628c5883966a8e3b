import type { Route } from '../route'
import { annotationRoutes } from './annotations'
import { gradingRoutes } from './grading'
import { publishingRoutes } from './publishing'
import { readJobRoutes } from './read-jobs'
import { readTrialRoutes } from './read-trials'
import { trialRoutes } from '../plural/trial-routes'
import { workerRoutes } from '../plural/worker-routes'

export const ROUTES: Route[] = [
  ...trialRoutes,
  ...workerRoutes,
  ...publishingRoutes,
  ...readJobRoutes,
  ...readTrialRoutes,
  ...gradingRoutes,
  ...annotationRoutes,
]

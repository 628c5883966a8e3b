import type { Route } from '../route'
import { projectRoutes } from './project'
import { publishingRoutes } from './publishing'
import { trialRoutes } from './trials'
import { workerRoutes } from './worker'

/** A file for each subject. */
export const ROUTES: Route[] = [...projectRoutes, ...trialRoutes, ...workerRoutes, ...publishingRoutes]

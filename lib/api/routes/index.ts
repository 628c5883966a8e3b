import type { Route } from '../route'
import { projectRoutes } from './project'

/** A file for each subject. */
export const ROUTES: Route[] = [...projectRoutes]

import { serveParent } from '@/lib/runner/child/serve-parent'
import * as sdk from '.'

serveParent(sdk)

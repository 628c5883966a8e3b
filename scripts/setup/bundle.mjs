/** tsdown's own command would tell users of Node 20 to upgrade, although the locked version supports it. */
import { build } from 'tsdown'

// From Node 22.18 it would leave the config to Node, which finds no import without an extension.
await build({ configLoader: 'unrun', logLevel: 'error' })

export * from './accounts'
export * from './queue'
export * from './record'
export * from './team'

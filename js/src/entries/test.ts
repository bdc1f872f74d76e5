export { expect } from '@playwright/test';
export { type IdentityFixtures, type KronikolOptions, test } from '../worker/identity/fixture.js';
export { createIdentity, type IdentityOptions, type TestIdentity } from '../worker/identity/identity.js';
export { currentIdentity, type Origins } from '../worker/identity/stamp.js';
export { newTrackedContext, type TrackOptions, track } from '../worker/identity/track.js';
